// Fetches Connect Four's opening book for the worker, when that game is first opened.

const RETRY_MS = 10_000;

async function fetchBook() {
  const response = await fetch(new URL("connect4.book", import.meta.url));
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
 * @param {Worker} worker
 * @param {Tell} tell
 */
export async function supplyBook(worker, tell) {
  // The service worker keeps what passes through it, and on a first visit it may start only after this.
  navigator.serviceWorker?.addEventListener("controllerchange", () => fetchBook().catch(() => {}), { once: true });
  for (let tries = 0; ; tries++) {
    try {
      return worker.postMessage(await fetchBook());
    } catch (error) {
      if (tries === 0) reportBookFailure(error instanceof Error ? error.message : String(error), tell);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
