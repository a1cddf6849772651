// Fetches Connect Four's opening book for the worker: the first volume when that game is opened, and the second when the worker is idle.

const VOLUMES = ["connect4.book", "connect4-rest.book"];
const RETRY_MS = 10_000;
/** What hosts answer for a file that they do not have. */
const GONE = [403, 404, 410];

/**
 * Nothing, if the host no longer has this release's book.
 * @param {number} volume
 */
async function fetchVolume(volume) {
  const response = await fetch(new URL(VOLUMES[volume - 1], import.meta.url));
  if (GONE.includes(response.status)) return undefined;
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {string} cause
 * @param {Tell} tell
 */
export function reportBookFailure(cause, tell) {
  tell({ Failed: [`The opening book could not be loaded, so early values are slow or unknown: ${cause}`] });
}

/**
 * @param {number} volume counts from 1.
 * @param {Worker} worker
 * @param {Tell} tell
 */
export async function supplyVolume(volume, worker, tell) {
  // Without the second volume an opening only takes a moment longer, which is not worth a notice.
  const report = (/** @type {string} */ cause) => volume === 1 && reportBookFailure(cause, tell);
  // The service worker keeps what passes through it, and on a first visit it may start only after this.
  const keep = () => fetchVolume(volume).catch(() => {});
  navigator.serviceWorker?.addEventListener("controllerchange", keep, { once: true });
  for (let tries = 0; ; tries++) {
    try {
      const book = await fetchVolume(volume);
      if (book) return worker.postMessage(book);
      return report("the site may have a new release. Reload the page to get it.");
    } catch (error) {
      if (tries === 0) report(error instanceof Error ? error.message : String(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
