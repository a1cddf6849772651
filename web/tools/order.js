// Finds an order of a wasm module's functions that compresses well. gzip sees only the last 32 KB,
// and the linker leaves alike functions further apart than that.

/** Bytes in a row that count as a match. */
const RUN = 6;
const WINDOW = 28_000;
const CODE_SECTION = 10;

/** @param {Buffer} module */
function functionBodies(module) {
  let at = 8;
  function number() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value |= (module[at] & 127) << shift;
      if (module[at++] < 128) return value;
    }
  }
  function sized() {
    const length = number();
    return module.subarray(at, (at += length));
  }
  while (number() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/**
 * Each function's place. Next always comes the one that has the most in common with those just before it.
 * @param {Buffer} module
 */
export function places(module) {
  /** @typedef {{ holders: { likeness: number }[], inWindow: number }} Run */
  /** @type {Map<number, Run>} */
  const known = new Map();
  const functions = functionBodies(module).map((body) => {
    const holder = { size: body.length, runs: /** @type {Run[]} */ ([]), likeness: 0, place: 0 };
    for (let at = 0; at + RUN <= body.length; at++) {
      const bytes = body.readUIntLE(at, RUN);
      const run = known.get(bytes) ?? { holders: [], inWindow: 0 };
      known.set(bytes, run);
      if (run.holders.at(-1) === holder) continue;
      run.holders.push(holder);
      holder.runs.push(run);
    }
    return holder;
  });

  /**
   * @param {Run[]} runs
   * @param {1 | -1} change as they enter the window or leave it.
   */
  function count(runs, change) {
    for (const run of runs) {
      const wasSeen = run.inWindow > 0;
      run.inWindow += change;
      if (wasSeen === run.inWindow > 0) continue;
      // A common run is found wherever a function goes, so it says little.
      const weight = change / Math.sqrt(run.holders.length);
      for (const holder of run.holders) holder.likeness += weight;
    }
  }

  const share = (/** @type {(typeof functions)[0]} */ { likeness, runs }) => likeness / (runs.length + 4);
  const [waiting, recent] = [[...functions], functions.slice(0, 0)];
  for (let place = 0, bytes = 0; waiting.length > 0; place++) {
    const best = waiting.reduce((best, other) => (share(other) > share(best) ? other : best));
    waiting.splice(waiting.indexOf(best), 1);
    best.place = place;
    recent.push(best);
    count(best.runs, 1);
    for (bytes += best.size; bytes - recent[0].size > WINDOW; recent.shift()) {
      bytes -= recent[0].size;
      count(recent[0].runs, -1);
    }
  }
  return functions.map(({ place }) => place);
}
