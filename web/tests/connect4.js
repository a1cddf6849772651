import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, visit } from "./browser.js";

test("the book is fetched when Connect Four is first opened, and then works offline", async (t) => {
  const fetched = [];
  const user = await visit(t, "", DESKTOP, ({ context }) =>
    context.on("request", (request) => request.url().endsWith(".book") && fetched.push(request.url())),
  );
  await user.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await user.press("Play Tic-tac-toe", "a1", "Menu");
  assert.deepEqual(fetched, []);
  await user.press("Play Connect Four", "Tree");
  assert.ok(fetched.length > 0 && (await user.has("Column 4, X wins in 40")));
  await user.page.evaluate(
    async (address) => {
      while (!(await caches.match(address))) await new Promise((resolve) => setTimeout(resolve, 50));
    },
    fetched[0].replace("connect4.book", "connect4-rest.book"),
  );
  user.stopHost();
  await user.context.setOffline(true);
  const offline = await user.tab("#game=connect4&moves=1&v=1");
  assert.ok(await offline.has("Column 4, O wins in 38"));
});

test("a phone shows the seven values of a linked game, and plays on", async (t) => {
  const user = await visit(t, "#game=connect4&moves=2,2,6,7,4,4,5,1,5,3,3,7&v=1", PHONE);
  await user.press("Play view", "More", "Values");
  assert.ok((await user.has("Column 2, Draw")) && (await user.has("Column 4, X wins in 16")));
  await user.press("Column 4");
  assert.match(await user.status(), /The computer played column/);
});

/** Counts the requests for the book, and lets the ten seconds between two pass at once. */
async function watchBook(context, answer) {
  const book = { requests: 0 };
  await context.route("**/*.book", (route) => answer(route, ++book.requests));
  await context.addInitScript(() => {
    const wait = setTimeout;
    window.setTimeout = (then, delay, ...rest) => wait(then, delay === 10_000 ? 0 : delay, ...rest);
  });
  return book;
}

const UNKEPT = { ...DESKTOP, serviceWorkers: "block" };
const forgiveFailedRequests = ({ problems }) =>
  problems.splice(0, Infinity, ...problems.filter((problem) => !/Failed to load resource/.test(problem)));

test("a tab whose release has left the host asks for the book once, and says to reload", async (t) => {
  const user = await visit(t, "", UNKEPT);
  const book = await watchBook(user.context, (route) => route.fulfill({ status: 404 }));
  await user.reload();
  await user.page.evaluate(() => (location.hash = "#game=connect4&moves=2,2,6,7,4,4,5,1,5,3,3,7&v=1"));
  await user.page.locator("#notice", { hasText: "opening book" }).waitFor({ state: "attached" });
  const notice = await user.notice();
  await user.settle();
  await user.press("Column 4");
  assert.equal(book.requests, 1);
  assert.match(notice, /Reload the page/);
  forgiveFailedRequests(user);
});

test("the book is asked for again after a fault that may pass", async (t) => {
  const failTwice = (route, count) => (count <= 2 ? route.fulfill({ status: 503 }) : route.continue());
  const user = await visit(t, "#game=connect4&v=1", UNKEPT, ({ context }) => watchBook(context, failTwice));
  await user.control("Column 4, X wins in 40").waitFor({ state: "attached" });
  forgiveFailedRequests(user);
});

/** A volume with one position, which has these points whatever it is worth. */
function volumeOf(columns, points) {
  const stacks = Array.from({ length: 7 }, () => []);
  for (const [ply, column] of columns.entries()) stacks[column - 1].unshift(Number(ply % 2 === columns.length % 2));
  const codeOf = (image) =>
    parseInt(image.map((stack) => stack.length).join(""), 7) * 2 ** 20 + parseInt(image.flat().join(""), 2);
  const body = Buffer.from([1, 0, 0, columns.length, 0, 0, 0, 0, 0, 0, 0, 0, points + 18]);
  body.writeUIntLE(Math.min(codeOf(stacks), codeOf([...stacks].reverse())), 4, 5);
  const checksum = Buffer.alloc(4);
  checksum.writeInt32LE(body.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5));
  return Buffer.concat([Buffer.from("plybook1"), checksum, body]);
}

test("the second volume is fetched after the first, and then both are used", async (t) => {
  const moves = [2, 2, 6, 7, 4, 4, 5, 1, 5, 3, 3, 7];
  const volumes = { "connect4.book": volumeOf([...moves, 1], -9), "connect4-rest.book": volumeOf([...moves, 2], -10) };
  const fetched = [];
  const nameOf = (request) => request.url().split("/").pop();
  let arrival;
  const user = await visit(t, "#game=connect4&moves=4,4,4,5,5,5,5,4,2,2,1&v=1", UNKEPT, ({ context }) => {
    arrival = context.waitForEvent("requestfinished", (request) => nameOf(request) === "connect4-rest.book");
    return watchBook(context, (route) => {
      fetched.push(nameOf(route.request()));
      return route.fulfill({ body: volumes[fetched.at(-1)] });
    });
  });
  await arrival;
  await user.settle();
  await user.page.evaluate((moves) => (location.hash = `#game=connect4&moves=${moves}&v=1`), moves);
  await user.control("Column 1, X wins in 12").waitFor({ state: "attached" });
  await user.control("Column 2, X wins in 10").waitFor({ state: "attached" });
  assert.deepEqual(fetched, Object.keys(volumes));
});

test("a second volume that cannot be had gets no notice", async (t) => {
  let refusal;
  const user = await visit(t, "#game=connect4&v=1", UNKEPT, ({ context }) => {
    refusal = context.waitForEvent("response", (response) => response.status() === 404);
    return context.route("**/*-rest.book", (route) => route.fulfill({ status: 404 }));
  });
  await refusal;
  await user.settle();
  assert.ok(await user.has("Column 4, X wins in 40"));
  assert.doesNotMatch(await user.notice(), /book/);
  forgiveFailedRequests(user);
});

test("without a sound book it says so, and still solves", async (t) => {
  const damage = ({ site }) => {
    for (const [file, content] of site) {
      if (file.endsWith(".book")) site.set(file, content.subarray(0, 999));
    }
  };
  const user = await visit(t, "#game=connect4&moves=2,2,6,7,4,4,5,1,5,3,3,7&v=1", DESKTOP, damage);
  await user.page.locator("#notice", { hasText: "opening book is damaged" }).waitFor({ state: "attached" });
  assert.ok(await user.has("Column 4, X wins in 16"));
});
