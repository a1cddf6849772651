import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { DESKTOP, PHONE, visit } from "./browser.js";

const drop = async (user, bytes) => {
  await user.page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, bytes);
};

test("on a phone Gomoku takes two taps to a stone, and Strong answers", async (t) => {
  const user = await visit(t, "#game=gomoku&v=1", PHONE);
  await user.press("Play view", "h8");
  assert.match(await user.status(), /Tap h8 again/);
  await user.press("h8");
  assert.match(await user.link(), /^#game=gomoku&moves=h8,[a-o]\d+&v=1$/);
});

test("a forced win is proven in the worker, and its game downloads as SGF", async (t) => {
  const user = await visit(t, "#game=gomoku&moves=h8,a1,i8,o1,j9,a15,j10,o15&v=1");
  assert.ok(await user.has("j8, X wins in 4"));
  await user.keys("Control+e");
  assert.equal((await user.download(() => user.keys("s"))).suggestedFilename(), "gomoku.sgf");
});

test("twelve big piles are played on a phone", async (t) => {
  const user = await visit(t, "#game=nim&piles=1000,999,3,4,500,6,70,800,9,10,11,12&v=1", PHONE);
  await user.press("Play view", "More", "Values", "Winning move in pile 8", "360 from pile 8");
  assert.match(await user.link(), /&moves=8-360,\d+-\d+&/);
});

test("positions are pasted and dropped as people bring them", async (t) => {
  const user = await visit(t);
  for (const [text, link, assumption] of [
    ["[[1,-1,0],[0,1,0],[0,0,-1]]", "#game=tictactoe&start=XO./.X./..O&v=1", '"1" as X'],
    ["1. d1 d2 2. e1 c1", "#game=connect4&moves=4,4,5,3&v=1"],
    ["Piskvorky 15x15, 7:7, 0\r\n1,1,456\r\n15,15,0\r\n0", "#game=gomoku&moves=a15,o1&v=1", "states no rule"],
    ["A title\r\nX|O|3\r\n4|X|6\r\n7|8|9", "#game=tictactoe&start=XO./.X./...&v=1"],
    ["(;SZ[9];B[aa](;W[ii])(;W[bb]))", "#game=gomoku&size=9x9&moves=a9,i1&v=1", "states no rule"],
  ]) {
    const arrives = async () => {
      if (assumption) {
        await user.page.locator("#status", { hasText: assumption }).waitFor({ state: "attached" });
        await user.press("Open");
      }
      await user.page.waitForFunction((link) => location.hash === link, link);
    };
    await user.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await user.page.keyboard.press("Control+v");
    await arrives();
    await user.keys("Escape");
    assert.equal(await user.link(), "");
    await drop(user, [...Buffer.from(`\ufeff${text}`, "utf16le")]);
    await arrives();
  }
});

test("an outline that is pasted into Type keeps its lines", async (t) => {
  const user = await visit(t, "#game=tree&start=[[1,2],[3,4]]&v=1");
  await user.page.evaluate(() => navigator.clipboard.writeText("A\n  B: 3, 5\n  C: 2, 9"));
  await user.press("Type a tree");
  await user.page.getByRole("textbox").press("Control+v");
  await user.page.waitForFunction(() => decodeURIComponent(location.hash).includes("A:[B:[3,5],C:[2,9]]"));
});

test("the page turns dark with the system, and back", async (t) => {
  const user = await visit(t, "", { ...DESKTOP, colorScheme: "dark", reducedMotion: "reduce" });
  const isOn = (name) => user.control(name).getAttribute("aria-pressed");
  const corner = () => user.page.screenshot({ clip: { x: 2, y: 700, width: 4, height: 4 } });
  assert.deepEqual([await isOn("Dark"), await isOn("Less motion")], ["true", "true"]);
  const dark = await corner();
  await user.page.emulateMedia({ colorScheme: "light" });
  await user.settle();
  assert.equal(await isOn("Dark"), "false");
  assert.notDeepEqual(await corner(), dark);
});

test("a search's log is dropped on a phone, opens at its wrong step, and is there after a reload", async (t) => {
  const user = await visit(t, "", PHONE);
  const events = [{ enter: "root", alpha: "-inf", beta: "inf" }, { enter: "e4" }, { return: 3 }, { return: 3 }];
  await drop(user, [...Buffer.from(events.map((event) => JSON.stringify(event)).join("\n"))]);
  await user.page.waitForFunction(() => location.hash.startsWith("#game=log"));
  await user.reload();
  assert.match(await user.status(), /^Wrong: This node returns 3. It should return −3/);
  await user.press("Step back");
  assert.match(await user.status(), /negates that, and gets −3/);
});

test("a graph is dropped, played, drawn, and there again after a reload", async (t) => {
  const user = await visit(t);
  await drop(user, [...fs.readFileSync(new URL("../../examples/hexapawn.json", import.meta.url))]);
  await user.page.waitForFunction(() => location.hash.startsWith("#game=graph&graph=White,Black/"));
  await user.press("b1-b2, Black wins in 5");
  assert.match(await user.link(), /&moves=b1-b2,[ac]3xb2&v=1$/);
  await user.keys("Control+e");
  const picture = fs.readFileSync(await (await user.download(() => user.keys("1"))).path(), "utf8");
  assert.match(picture, /Your game.*Black wins in 4/s);
  await user.page.reload();
  await user.page.waitForFunction(() => document.title.startsWith("Your game"));
  assert.match(await user.link(), /&moves=b1-b2,[ac]3xb2&v=1$/);
});
