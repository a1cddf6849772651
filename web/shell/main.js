// Loads the program, runs its frames, and shows why if it cannot go on.

import { reportBookFailure, supplyFile } from "./book.js";
import { compile, instantiate } from "./bridge.js";
import { element } from "./element.js";
import { fileServices } from "./files.js";
import { historyServices } from "./history.js";
import { listenForInput } from "./input.js";
import { letterServices } from "./letters.js";
import { outlineServices } from "./outline.js";
import { storageServices } from "./storage.js";

const canvas = element("glcanvas", HTMLCanvasElement);
/** @type {Happening[]} */
const happenings = [];
/** @type {Exports | undefined} */
let program;
let nextFrame = 0;
let isInFrame = false;
let hasFailed = false;

/**
 * @param {string} message
 * @param {unknown} details
 */
function fail(message, details) {
  if (hasFailed) return;
  hasFailed = true;
  element("app", HTMLElement).hidden = true;
  element("loading", HTMLElement).hidden = true;
  element("curtain", HTMLElement).hidden = false;
  element("reload", HTMLElement).hidden = false;
  element("failure", HTMLElement).textContent = message;
  element("details", HTMLElement).textContent = String(details);
}

/** @param {unknown} details */
function crash(details) {
  fail("plytree ran into a fault and has stopped. Your game is in the address, so reloading brings it back.", details);
}

function fitCanvas() {
  const { width, height } = canvas.getBoundingClientRect();
  const across = Math.max(1, Math.round(width * devicePixelRatio));
  const down = Math.max(1, Math.round(height * devicePixelRatio));
  if (across === canvas.width && down === canvas.height) return false;
  canvas.width = across;
  canvas.height = down;
  return true;
}

function drawFrame() {
  if (!program || hasFailed) return;
  cancelAnimationFrame(nextFrame);
  nextFrame = 0;
  isInFrame = true;
  try {
    if (fitCanvas()) program.resize(canvas.width, canvas.height);
    program.frame();
    element("curtain", HTMLElement).hidden = true;
  } catch (error) {
    crash(error);
  }
  isInFrame = false;
}

function requestFrame() {
  nextFrame ||= requestAnimationFrame(drawFrame);
}

/** @type {Tell} */
function tell(happening, atOnce = false) {
  happenings.push(happening);
  // The program cannot be entered twice, and moving the focus during a frame sends events.
  if (atOnce && !isInFrame) drawFrame();
  else requestFrame();
}

/** A move to another monitor changes the scale and not the size. */
function watchScale() {
  requestFrame();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchScale, { once: true });
}

function watchAppearance() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const report = () => tell({ Appearance: [dark.matches, reducedMotion.matches] });
  dark.addEventListener("change", report);
  reducedMotion.addEventListener("change", report);
  report();
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => {
    if (data.panic) crash(data.panic);
    else if (data.loadFailure) fail("plytree could not be loaded.", data.loadFailure);
    else if (data.wantsFile) supplyFile(data, worker, tell);
    else if (data.bookFailure) reportBookFailure(data.bookFailure, tell);
    else tell({ Answer: [JSON.parse(data.answer)] });
  };
  worker.onerror = (event) => crash(event.message ?? "The searching worker could not be started.");

  return worker;
}

async function start() {
  // The first request for a context settles its options, so miniquad gets this one.
  if (!canvas.getContext("webgl", { alpha: false, antialias: false })) {
    return fail(
      "plytree draws with WebGL, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.",
      "",
    );
  }
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser took its graphics away from plytree. Reloading brings your game back.", ""),
  );

  const module = await compile("plytree.wasm");
  /** @type {Worker | undefined} */
  let worker;
  const setting = {
    seed: crypto.getRandomValues(new Uint32Array(1))[0],
    is_touch: matchMedia("(pointer: coarse)").matches,
    is_mac: /Mac|iPhone|iPad/.test(navigator.userAgent),
    site: location.origin + location.pathname,
  };
  /** @type {Services} */
  const services = {
    ...storageServices,
    ...letterServices,
    ...fileServices(tell),
    ...historyServices(tell),
    ...outlineServices(tell),
    setting: () => JSON.stringify(setting),
    scale: () => String(devicePixelRatio),
    reports: () =>
      happenings
        .splice(0)
        .map((happening) => JSON.stringify(happening))
        .join("\n"),
    request: (request) => (worker ??= startWorker()).postMessage(request),
    panic: crash,
  };
  // gl.js would stop the page to say that WebKit lacks depth textures, which plytree does not use.
  globalThis.alert = console.warn;
  // Of gl.js only the drawing is used. It adds all its listeners in `run_animation_loop`, so they never meet the shell's.
  const overrides = {
    setup_canvas_size: fitCanvas,
    run_animation_loop: requestFrame,
    sapp_schedule_update: requestFrame,
  };
  program = await instantiate(module, services, { ...importObject.env, ...overrides });
  globalThis.wasm_exports = program;
  globalThis.wasm_memory = program.memory;
  program.main();
  watchAppearance();

  // At once, because a window that is not in front may get no animation frames.
  drawFrame();

  worker ??= startWorker();
  listenForInput(canvas, tell);
  new ResizeObserver(requestFrame).observe(canvas);
  watchScale();
  // Offline use is a bonus: a page served over plain HTTP or in a private window may not have it.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

// Otherwise the page's own script says what is wrong.
if (location.protocol !== "file:") {
  document.body.dataset.hasShell = "";
  start().catch((error) => fail("plytree could not be loaded.", error));
}
