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
  await user.press("Play Connect Four");
  assert.ok(fetched.length > 0 && (await user.has("Column 4, X wins in 40")));
  user.stopHost();
  await user.context.setOffline(true);
  const offline = await user.tab("#game=connect4&moves=1&v=1");
  assert.ok(await offline.has("Column 4, O wins in 38"));
});

test("a phone shows the seven values of a linked game, and plays on", async (t) => {
  const user = await visit(t, "#game=connect4&moves=2,2,6,7,4,4,5,1,5,3,3,7&v=1", PHONE);
  assert.ok((await user.has("Column 2, Draw")) && (await user.has("Column 4, X wins in 16")));
  await user.press("Column 4");
  assert.match(await user.status(), /The computer played column/);
});

test("without a sound book it says so, and still solves", async (t) => {
  const damage = ({ site }) =>
    site.forEach((content, file) => file.endsWith(".book") && site.set(file, content.subarray(0, 999)));
  const user = await visit(t, "#game=connect4&moves=2,2,6,7,4,4,5,1,5,3,3,7&v=1", DESKTOP, damage);
  await user.page.locator("#notice", { hasText: "opening book is damaged" }).waitFor({ state: "attached" });
  assert.ok(await user.has("Column 4, X wins in 16"));
});
