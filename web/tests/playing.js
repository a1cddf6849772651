import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, visit } from "./browser.js";

const LANDSCAPE = { ...PHONE, viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 };

for (const [name, device] of Object.entries({ mouse: DESKTOP, touch: PHONE, "touch in landscape": LANDSCAPE })) {
  test(`both games are played to the end and the tree is opened, by ${name}`, async (t) => {
    const user = await visit(t, "", device);
    await user.press("Play Nim");
    assert.equal(await user.status(), "Your move! Click a stone to remove that stone and all above it.");
    while (/Your move/.test(await user.status())) await user.press("take 1");
    assert.match(await user.status(), /^(You win|The computer wins)!/);

    await user.press("Menu", "Play Tic-tac-toe", "O: perfect", "Tree");
    const [, row] = await user.centre("X a1");
    await user.press("X a1");
    const replies = await user.page.getByRole("button", { name: /^O .., X wins in 5/ }).count();
    assert.ok(replies >= 4 && (await user.centre("X a1"))[1] === row);
    await user.press("Play view", "More", "Values");
    while (/Your move/.test(await user.status())) await user.press(/^[abc][123], (Draw|O wins)/);
    assert.match(await user.status(), /^(A draw|The computer \(O\) wins)/);
  });
}

test("fingers drag and pinch the tree, and every button is 44 px or more", async (t) => {
  const user = await visit(t, "#game=tictactoe&moves=a1,b2,c3,b1,b3,a3,c1&v=1", PHONE);
  await user.press("Play view");
  for (const button of await user.page.getByRole("button").all()) {
    const { width, height } = await button.boundingBox();
    assert.ok(Math.min(width, height) >= 44, await button.getAttribute("aria-label"));
  }
  await user.press("Tree");
  const session = await user.context.newCDPSession(user.page);
  const gesture = async (...steps) => {
    for (const [index, points] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : points.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    }
    await user.settle();
  };
  const spacing = async () => (await user.centre("O c2"))[0] - (await user.centre("O a2"))[0];
  const [x, y] = await user.centre("O a2");
  const before = await spacing();
  await gesture([[x, y]], [[x + 20, y + 30]], [[x + 20, y + 60]]);
  assert.deepEqual(await user.centre("O a2"), [x + 20, y + 60]);
  const fingers = (reach) => [-reach, reach].map((offset) => [x + 20 + offset, y + 60]);
  await gesture(fingers(80), fingers(70), fingers(60));
  assert.ok(Math.abs((await spacing()) / before - 0.75) < 0.05);
  assert.equal(await user.page.locator("#selection").textContent(), "");
});

for (const deviceScaleFactor of [1, 1.5, 2, 3]) {
  test(`at display scale ${deviceScaleFactor} there is a canvas pixel for each of the screen's, and clicks land`, async (t) => {
    const user = await visit(t, "#game=tictactoe&v=1", { viewport: { width: 400, height: 700 }, deviceScaleFactor });
    const size = await user.page.locator("canvas").evaluate((canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(size, [400 * deviceScaleFactor, 700 * deviceScaleFactor]);
    await user.press("Play view", "O: human");
    const { x, y } = await user.control("b2").boundingBox();
    for (const corner of [
      [x + 2, y + 2],
      [x - 2, y - 2],
    ])
      await user.pressAt(corner);
    assert.equal(await user.link(), "#game=tictactoe&moves=b2,a3&v=1");
  });
}

test("classic Nim follows the mouse out of the canvas and in, but not a drag or a finger", async (t) => {
  const user = await visit(t, "", { ...DESKTOP, hasTouch: true });
  const moveTo = (x, y) => user.page.mouse.move(x, y).then(() => user.settle());
  await user.press("Play Nim", "take 1", "take 1");
  const played = await user.link();
  assert.match(played, /moves=(1-\d,){3}1-\d&/);

  await user.page.touchscreen.tap(200, 28);
  await user.settle();
  assert.deepEqual([await user.has("take 1"), await user.link()], [true, played]);

  await moveTo(500, 200);
  await user.page.mouse.down();
  await moveTo(1400, 200);
  await user.page.mouse.up();
  await moveTo(1410, 200);
  assert.equal(await user.has("take 1"), true);

  await moveTo(500, 200);
  await moveTo(1400, 200);
  assert.deepEqual([await user.has("take 1"), await user.link()], [false, played]);
  await moveTo(500, 200);
  assert.match(await user.link(), /^#game=nim&piles=\d+&v=1$/);
  await user.keys("l");
  assert.equal(await user.link(), played);
});

test("a screen reader hears the status and presses moves and buttons by name", async (t) => {
  const user = await visit(t, "#game=tictactoe&v=1");
  await user.control("a1").dispatchEvent("click");
  await user.settle();
  assert.equal(await user.status(), "Your move (X) The computer played b2.");
  assert.equal(await user.control("Play view").getAttribute("aria-pressed"), "false");
  await user.control("Play view").focus();
  await user.settle();
  await user.keys("Enter");
  assert.equal(await user.control("Play view").getAttribute("aria-pressed"), "true");
  await user.keys("Tab");
  assert.equal(await user.page.evaluate(() => document.activeElement.ariaLabel), "Tree");
});

test("Tab leaves the page at either end", async (t) => {
  const user = await visit(t);
  const stops = user.page.locator("#controls > [tabindex='0']");
  // A browser with no window has no address bar for the focus to go to.
  await user.page.evaluate(() => {
    for (const place of ["afterbegin", "beforeend"]) document.body.insertAdjacentHTML(place, "<input name=outside>");
  });
  for (const [end, key] of [
    [stops.last(), "Tab"],
    [stops.first(), "Shift+Tab"],
  ]) {
    await end.focus();
    await user.settle();
    await user.keys(key);
    assert.equal(await user.page.evaluate(() => document.activeElement.name), "outside");
  }
});

test("a long search runs in a worker, leaves the page free, and is cancelled", async (t) => {
  const user = await visit(t);
  await user.page.evaluate(() => (location.hash = "#game=tictactoe&size=7x7&line=4&v=1"));
  await user.page.waitForSelector("#app[aria-busy=true]");
  const [worker] = user.page.workers();
  await worker.evaluate(() => {
    const post = self.postMessage;
    self.answers = 0;
    self.postMessage = (message) => (self.answers++, post(message));
  });
  const answers = async () => (await user.page.waitForTimeout(700), worker.evaluate(() => self.answers));
  assert.ok((await answers()) > 0);

  await user.page.keyboard.press("F1");
  assert.match(await user.status(), /^Rules and keys/);
  assert.equal(await user.page.locator("#app").getAttribute("aria-busy"), "true");
  await user.page.keyboard.press("Escape");
  await user.page.keyboard.press("Escape");
  assert.equal(await answers(), await answers());
});
