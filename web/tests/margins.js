import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, visit } from "./browser.js";

const watchFiles = (fetched) => (site) =>
  site.context.on("request", (request) => fetched.push(...(request.url().match(/\w+\.(book|patterns)$/g) ?? [])));

test("Othello's weights and Kalah's book are each fetched when their game is opened", async (t) => {
  const fetched = [];
  const user = await visit(t, "", { ...DESKTOP, serviceWorkers: "block" }, watchFiles(fetched));
  assert.deepEqual(fetched, []);
  await user.press("Play Othello", "f5");
  assert.match(await user.status(), /The computer played/);
  assert.deepEqual(fetched, ["othello.patterns"]);
  await user.press("Menu", "Play Kalah", "Pit 1");
  assert.match(await user.status(), /The computer sowed/);
  assert.deepEqual(fetched, ["othello.patterns", "kalah.book"]);
});

test("an ending of Othello has the margin of every move", async (t) => {
  const cells = "--XXXXX-O-XXOX--OOXOXXXXOXOXXOXXOOXOOO---OXOOOO---XXXO----XX-OO-";
  const user = await visit(t, `#game=othello&start=${cells}%20X&v=1`);
  await user.control("h6, X wins by 2").waitFor({ state: "attached" });
});

test("on a phone, Perfect answers Kalah's first move from the book", async (t) => {
  const user = await visit(t, "#game=kalah&empty-capture=true&v=1", PHONE);
  await user.press("Play view", "Pit 1");
  assert.match(await user.status(), /The computer sowed/);
  assert.doesNotMatch(await user.notice(), /book/);
});
