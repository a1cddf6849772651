// Searches, away from the page's thread. The first message is the program, and the rest are requests.

import { instantiate } from "./bridge.js";

/** @type {string[]} */
const requests = [];
/** @type {Exports | undefined} */
let program;
let isScheduled = false;

/** @type {Services} */
const services = {
  requests: () => requests.splice(0).join("\n"),
  answer: (answer) => postMessage({ answer }),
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

addEventListener("message", async ({ data }) => {
  if (typeof data === "string") requests.push(data);
  else program = await instantiate(data, services, {});
  schedule();
});
