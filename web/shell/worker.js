// Searches, away from the page's thread. Its messages are requests, or a game's books and weights.

import { compile, instantiate } from "./bridge.js";
import { letterServices } from "./letters.js";

/** @type {string[]} */
const requests = [];
/** @type {Exports | undefined} */
let program;
let isScheduled = false;
/**
 * Each file that has been asked for, with its bytes from when they arrive until they are taken.
 * @type {Map<string, Uint8Array | undefined>}
 */
const files = new Map();

/** @type {Services} */
const services = {
  ...letterServices,
  requests: () => requests.splice(0).join("\n"),
  answer: (answer) => postMessage({ answer }),
  // The search goes on without a file until the page has fetched it.
  file(name, rank) {
    if (!files.has(name)) postMessage({ wantsFile: name, isFirst: rank === "first" });
    const arrived = files.get(name);
    files.set(name, undefined);
    return arrived;
  },
  refuse_file: (bookFailure) => postMessage({ bookFailure }),
  panic: (panic) => postMessage({ panic }),
};

// A message to itself lets cancels in between two slices, without a timer's 4 ms delay.
const channel = new MessageChannel();
channel.port1.onmessage = () => {
  isScheduled = false;
  if (program?.plytree_work()) schedule();
};

function schedule() {
  if (!isScheduled) channel.port2.postMessage(null);
  isScheduled = true;
}

addEventListener("message", ({ data }) => {
  if (typeof data === "string") requests.push(data);
  else files.set(data.name, data.bytes);
  schedule();
});

compile("worker.wasm")
  .then(async (module) => {
    program = await instantiate(module, services, {});
    schedule();
  })
  .catch((error) => postMessage({ loadFailure: String(error) }));
