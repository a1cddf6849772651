// Searches, away from the page's thread. Its messages are requests, or volumes of the opening book.

import { compile, instantiate } from "./bridge.js";

/** @type {string[]} */
const requests = [];
/** @type {Exports | undefined} */
let program;
let isScheduled = false;
/** @type {Uint8Array | undefined} */
let book;
let volumesAsked = 0;
let volumesTaken = 0;

/** @param {number} volume */
function askOnceFor(volume) {
  if (volumesAsked === volume - 1) postMessage({ wantsVolume: ++volumesAsked });
}

/** @type {Services} */
const services = {
  requests: () => requests.splice(0).join("\n"),
  answer: (answer) => postMessage({ answer }),
  // The search goes on without the book until the page has fetched it.
  book() {
    askOnceFor(1);
    const arrived = book;
    if (arrived) volumesTaken++;
    book = undefined;
    return arrived;
  },
  refuse_book: (bookFailure) => postMessage({ bookFailure }),
  panic: (panic) => postMessage({ panic }),
};

// A message to itself lets cancels in between two slices, without a timer's 4 ms delay.
const channel = new MessageChannel();
channel.port1.onmessage = () => {
  isScheduled = false;
  if (program?.plytree_work()) schedule();
  else if (volumesTaken === 1) askOnceFor(2);
};

function schedule() {
  if (!isScheduled) channel.port2.postMessage(null);
  isScheduled = true;
}

addEventListener("message", ({ data }) => {
  if (typeof data === "string") requests.push(data);
  else book = data;
  schedule();
});

compile("worker.wasm")
  .then(async (module) => {
    program = await instantiate(module, services, {});
    schedule();
  })
  .catch((error) => postMessage({ loadFailure: String(error) }));
