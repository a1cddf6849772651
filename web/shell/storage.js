// Saves in localStorage: `plytree/SHELF/NAME` holds the time in milliseconds, a line break, and the text.

const key = (/** @type {string} */ shelf, name = "") => `plytree/${shelf}/${name}`;

let hasAskedToPersist = false;

/** Only for a saved game or a class set, because Firefox puts the question to them. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** @type {Services} */
const unguarded = {
  list(shelf) {
    const keys = Object.keys(localStorage).filter((known) => known.startsWith(key(shelf)));
    const age = (/** @type {string} */ known) => (Date.now() - (parseInt(localStorage[known]) || 0)) / 1000;
    return `ok:${JSON.stringify(keys.map((known) => [known.slice(key(shelf).length), age(known)]))}`;
  },
  read(shelf, name) {
    const item = localStorage.getItem(key(shelf, name));
    return item === null ? "missing:" : `ok:${item.slice(item.indexOf("\n") + 1)}`;
  },
  replace(shelf, name, text) {
    localStorage.setItem(key(shelf, name), `${Date.now()}\n${text}`);
    if (shelf === "saves" || shelf === "sets") askToPersist();
    return "ok:";
  },
  create: (shelf, name, text) =>
    localStorage.getItem(key(shelf, name)) === null ? unguarded.replace(shelf, name, text) : "exists:",
  remove(shelf, name) {
    localStorage.removeItem(key(shelf, name));
    return "ok:";
  },
};

/** @type {Services} */
export const storageServices = {};
for (const [name, service] of Object.entries(unguarded)) {
  storageServices[name] = (...texts) => {
    try {
      return service(...texts);
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full:" : "blocked:";
    }
  };
}
