// Games coming and going: the clipboard, downloads, uploads and dropped files.

import { element } from "./element.js";

/** One byte more than the program accepts, so that it can tell that a file is too big. */
const MOST_BYTES = { log: 128 * 2 ** 20 + 1, save: 64 * 2 ** 20 + 1, other: 16 * 2 ** 20 + 1 };
const PIECE = 2 ** 14;
/** In milliseconds. WebKit keeps only the last of several downloads that begin together. */
const BETWEEN_DOWNLOADS = 700;

/** @param {string} start */
function kindOf(start) {
  if (start.includes('"enter"')) return "log";
  return start.slice(0, 32).includes('"version"') ? "save" : "other";
}

/**
 * @param {File | undefined} file
 * @param {Tell} tell
 */
async function open(file, tell) {
  if (!file) return;
  try {
    const kind = kindOf(await file.slice(0, 2 ** 16).text());
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES[kind]).arrayBuffer());
    let text = "";
    for (let at = 0; at < bytes.length; at += PIECE) text += String.fromCharCode(...bytes.subarray(at, at + PIECE));
    tell({ File: [file.name, text] });
  } catch {
    tell({ Failed: [`Cannot read “${file.name}”.`] });
  }
}

/**
 * The way that works on a page served over plain HTTP, which has no `navigator.clipboard`.
 * @param {string} text
 */
function copyByEvent(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill);
  return isCopied;
}

/**
 * @param {Tell} tell
 * @returns {Services}
 */
export function fileServices(tell) {
  /** @param {DataTransfer | null} data */
  const take = (data) =>
    data?.files.length ? open(data.files[0], tell) : tell({ Pasted: [data?.getData("text/plain") ?? ""] });
  addEventListener("paste", (event) => event.target instanceof HTMLInputElement || take(event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer);
  });
  // iOS may ignore one that is not in the document.
  const picker = element("picker", HTMLInputElement);
  picker.addEventListener("change", () => open(picker.files?.[0], tell));
  let nextDownloadAt = 0;

  return {
    copy(text) {
      const written = navigator.clipboard?.writeText(text) ?? Promise.reject();
      written.catch(
        () => copyByEvent(text) || tell({ Failed: [`The browser did not let plytree copy this: ${text}`] }),
      );
    },
    paste() {
      const read = navigator.clipboard?.readText?.() ?? Promise.reject();
      read.then(
        (text) => tell({ Pasted: [text] }),
        () => tell("NoClipboard"),
      );
    },
    upload() {
      picker.value = "";
      picker.click();
    },
    download(name, bytes) {
      const content = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
      const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
      const begin = () => Object.assign(document.createElement("a"), { href, download: name }).click();
      const wait = Math.max(0, nextDownloadAt - performance.now());
      nextDownloadAt = performance.now() + wait + BETWEEN_DOWNLOADS;
      if (wait === 0) begin();
      else setTimeout(begin, wait);
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
}
