// Fetches a game's books and weights for the worker: the first file when that game is opened, and any other when the worker is idle.

const RETRY_MS = 10_000;
/** What hosts answer for a file that they do not have. */
const GONE = [403, 404, 410];

/**
 * Nothing, if the host no longer has this release's file.
 * @param {string} name
 */
async function fetchFile(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (GONE.includes(response.status)) return undefined;
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {string} cause
 * @param {Tell} tell
 */
export function reportBookFailure(cause, tell) {
  tell({
    Failed: [
      `This game's opening book or weights could not be loaded, so early values are slow, rough or unknown: ${cause}`,
    ],
  });
}

/**
 * @param {{ wantsFile: string, isFirst: boolean }} wish
 * @param {Worker} worker
 * @param {Tell} tell
 */
export async function supplyFile({ wantsFile: name, isFirst }, worker, tell) {
  // Without a later file an opening only takes a moment longer, which is not worth a notice.
  const report = (/** @type {string} */ cause) => isFirst && reportBookFailure(cause, tell);
  // The service worker keeps what passes through it, and on a first visit it may start only after this.
  const keep = () => fetchFile(name).catch(() => {});
  navigator.serviceWorker?.addEventListener("controllerchange", keep, { once: true });
  for (let tries = 0; ; tries++) {
    try {
      const bytes = await fetchFile(name);
      if (bytes) return worker.postMessage({ name, bytes });
      return report("the site may have a new release. Reload the page to get it.");
    } catch (error) {
      if (tries === 0) report(error instanceof Error ? error.message : String(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
