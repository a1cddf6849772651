// The keys that Help shows reach the app in every view. The app's own tests hold that each then does its work.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.js";

const GAME = "#game=tictactoe&moves=b2,b1&v=1";
/** Each with the link and the keys that lead to it. */
const VIEWS = {
  menu: ["", []],
  play: [GAME, ["t"]],
  tree: [GAME, []],
  review: [GAME, ["y"]],
  steps: [GAME, ["a"]],
  puzzle: [GAME, ["q"]],
  editor: [GAME, ["e"]],
  numbers: ["#game=tree&start=[[3,5],[2,9]]&v=1", []],
  quiz: ["#game=tree&start=[[3,5],[2,9]]&quiz=true&v=1", []],
};
const NAMES = { Esc: "Escape", Del: "Delete", Space: " ", "−": "-", "←": "ArrowLeft", "→": "ArrowRight" };
const KEY = /(?<=^|\s)(?:Ctrl\+(?:Shift\+)?)?(?:Esc|Tab|Enter|Space|Home|End|Del|F\d|[A-Z\d?+−←→↑↓])(?=,|\s)/g;

async function keysInHelp(user) {
  await user.keys("F1");
  let text = await user.status();
  while (await user.has("Next page")) {
    await user.press("Next page");
    text += await user.status();
  }
  await user.keys("Escape");
  return new Set(text.slice(text.lastIndexOf(" Keys ")).match(KEY));
}

/** Whether the page keeps a key from the browser, which it does just when it tells the app. */
function isTaken(user, chord) {
  const name = chord.replace(/^Ctrl\+(Shift\+)?/, "");
  const key =
    NAMES[name] ?? { "↑": "ArrowUp", "↓": "ArrowDown" }[name] ?? (name.length > 1 ? name : name.toLowerCase());
  const fields = { key, ctrlKey: chord.startsWith("Ctrl"), shiftKey: chord.includes("Shift"), cancelable: true };
  return user.page.evaluate((fields) => !dispatchEvent(new KeyboardEvent("keydown", fields)), fields);
}

for (const [view, [link, way]] of Object.entries(VIEWS)) {
  test(`the keys that Help shows in the ${view} view are the app's`, async (t) => {
    const user = await visit(t, link);
    await user.keys(...way);
    const keys = await keysInHelp(user);
    assert.ok(keys.size > 5, [...keys].join(" "));
    if (keys.has("U")) {
      await user.keys("u");
      assert.match(await user.page.evaluate(() => navigator.clipboard.readText()), /#game=/);
      await user.keys("Control+s");
      assert.match(await user.notice(), /^Saved as/);
    }
    if (keys.has("Ctrl+G")) {
      await user.keys("Control+g");
      await user.press("View");
      assert.equal(await user.control("Merge positions").getAttribute("aria-pressed"), "true");
      await user.keys("Escape");
    }
    if (keys.has("Ctrl+O")) {
      await user.keys("Control+o");
      assert.match(await user.status(), /^Open a game/);
      await user.keys("Escape");
    }
    // The browser's own paste needs no permission, so Ctrl+V is left to it.
    if (keys.delete("Ctrl+V")) {
      await user.page.evaluate(() => navigator.clipboard.writeText("nim 9"));
      await user.keys("Control+v");
      assert.equal(await user.link(), "#game=nim&piles=9&v=1");
    }
    await user.keys("F1");
    for (const key of keys) assert.ok(await isTaken(user, key), key);
  });
}
