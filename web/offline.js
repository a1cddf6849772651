// The service worker. The page comes from the network when there is one, so a new release shows
// on the next load. Every other file has its release in its path, and so never changes.

/** @type {{ name: string, files: string[] }} Filled in by the build. */
const RELEASE = { name: "", files: [] };
const PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other copies of the site may share this origin. */
const PREFIX = `plytree ${worker.registration.scope} `;
const cacheName = PREFIX + RELEASE.name;

worker.addEventListener("install", (event) => {
  const requests = RELEASE.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
  worker.skipWaiting();
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== cacheName;
  const tidied = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(tidied.then(() => worker.clients.claim()));
});

/** @param {string} address */
async function page(address) {
  const kept = await caches.match("./", { cacheName });
  const fresh = fetch(address, { cache: "no-cache", redirect: "manual" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept), late]);
}

/**
 * A file of this release that the first screen does not need is kept when it is first fetched.
 * @param {Request} request
 */
async function file(request) {
  const kept = await caches.match(request, { cacheName });
  if (kept) return kept;
  const fresh = await fetch(request);
  if (fresh.ok && request.url.startsWith(`${worker.registration.scope}${RELEASE.name}/`)) {
    // Storage that is full only costs the offline copy.
    await (await caches.open(cacheName)).put(request, fresh.clone()).catch(() => {});
  }
  return fresh;
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage =
    new URL(request.url).pathname.replace(/index\.html$/, "") === new URL(worker.registration.scope).pathname;
  if (request.mode === "navigate" && isPage) event.respondWith(page(request.url));
  else if (request.method === "GET") event.respondWith(file(request));
});
