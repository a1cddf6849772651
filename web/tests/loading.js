import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { assemble, checkSize, write } from "../tools/build.js";
import { DESKTOP, assets, visit } from "./browser.js";

const failure = (user) => user.page.locator("#failure").innerText();
const waitUntilKept = (user) =>
  user.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("it works offline after the first visit", async (t) => {
  const user = await visit(t);
  await waitUntilKept(user);
  user.stopHost();
  await user.context.setOffline(true);
  const offline = await user.tab("?from=mail#game=tictactoe&v=1");
  await offline.press("a1");
  assert.equal(await offline.status(), "Your move (X) The computer played b2.");
});

test("the next load picks up a new release, which then works offline too", async (t) => {
  const user = await visit(t);
  await waitUntilKept(user);
  const release = assemble(
    new Map([...assets, ["main.js", Buffer.from(`${assets.get("main.js")}window.isNew = true;`)]]),
  );
  const [oldCache] = await user.page.evaluate(() => caches.keys());
  user.site.clear();
  for (const [file, content] of release) user.site.set(file, content);
  await user.reload();
  assert.equal(await user.page.evaluate(() => window.isNew), true);
  await user.page.evaluate(async (name) => {
    while (await caches.has(name)) await new Promise((done) => setTimeout(done, 50));
  }, oldCache);
  user.stopHost();
  await user.reload();
  assert.deepEqual([await user.page.evaluate(() => window.isNew), await user.status()], [true, "Choose a game."]);
});

test("there is an indicator while it loads, a title and an icon", async (t) => {
  let seen;
  const user = await visit(t, "", { ...DESKTOP, serviceWorkers: "block" }, ({ context }) =>
    context.route("**/plytree.wasm", async (route) => {
      const [page] = context.pages();
      await page.getByRole("progressbar", { name: "Loading" }).waitFor();
      seen = await page.title();
      await route.continue();
    }),
  );
  assert.equal(seen, "plytree");
  assert.equal(await user.page.getByRole("progressbar").isVisible(), false);
  assert.equal(
    await user.page.evaluate(async () => (await fetch(document.querySelector("link[rel=icon]").href)).ok),
    true,
  );
});

test("the page links to the licences of the program, its font, gl.js and the crates", async (t) => {
  const user = await visit(t);
  const licences = await user.page.evaluate(async () => {
    const response = await fetch(document.querySelector("link[rel=license]").href);
    return response.text();
  });
  for (const notice of [/^MIT License/, /The Inter Project Authors/, /gl\.js/, /^miniquad \d/m, /^nanoserde \d/m])
    assert.match(licences, notice);
  assert.doesNotMatch(licences, /^(clap|proptest) \d/m);
});

test("gl.js adds no listeners, and its warnings do not stop the page", async (t) => {
  const watch = () => {
    window.listenersOfGl = [];
    const add = EventTarget.prototype.addEventListener;
    EventTarget.prototype.addEventListener = function (type, ...rest) {
      if (new Error().stack.includes("/gl.js")) window.listenersOfGl.push(type);
      add.call(this, type, ...rest);
    };
    // As in WebKit.
    const getExtension = WebGLRenderingContext.prototype.getExtension;
    WebGLRenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_depth_texture" ? null : getExtension.call(this, name);
    };
  };
  const user = await visit(t, "#game=tictactoe&v=1", DESKTOP, ({ context }) => context.addInitScript(watch));
  await user.press("a1");
  assert.equal(await user.link(), "#game=tictactoe&moves=a1,b2&v=1");
  assert.deepEqual(await user.page.evaluate(() => window.listenersOfGl), []);
  assert.equal(await user.page.evaluate(() => document.querySelector("canvas").onmousedown ?? window.ondrop), null);
});

test("no WebGL gives a message", async (t) => {
  const user = await visit(t, "", DESKTOP, ({ context }) =>
    context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)),
  );
  assert.match(await failure(user), /WebGL/);
});

test("a damaged program gives a message", async (t) => {
  const cutShort = ({ site }) => {
    for (const [file, content] of site) {
      if (file.endsWith(".wasm")) site.set(file, content.subarray(0, 999));
    }
  };
  assert.match(await failure(await visit(t, "", DESKTOP, cutShort)), /could not be loaded/);
});

test("opened from a file, or without its script, it gives a message and no progress bar", async (t) => {
  const user = await visit(t, "", DESKTOP, ({ site }) => {
    for (const file of site.keys()) {
      if (file.endsWith("main.js")) site.delete(file);
    }
  });
  assert.match(await failure(user), /could not be loaded/);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "plytree-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  write(assemble(assets), folder);
  await user.page.goto(pathToFileURL(path.join(folder, "index.html")).href);
  assert.match(await failure(user), /from a file.*web server/);
  assert.equal(await user.page.getByRole("progressbar").isVisible(), false);
  user.problems.splice(0, Infinity, ...user.problems.filter((problem) => !/file:|Failed to load/.test(problem)));
});

test("the first save asks the browser to keep the storage, and mere play does not", async (t) => {
  const user = await visit(t, "#game=tictactoe&v=1");
  await user.page.evaluate(() => {
    window.askings = 0;
    navigator.storage.persist = async () => ++window.askings;
  });
  const askings = () => user.page.evaluate(() => window.askings);
  await user.press("a1");
  assert.equal(await askings(), 0);
  await user.press("Save", "c3", "Save");
  assert.equal(await askings(), 1);
});

test("a panic gives a message, and a reload brings the game back", async (t) => {
  const user = await visit(t, "#game=tictactoe&v=1");
  // The program trusts its own requests to the worker, so a garbled one makes it panic.
  await user.page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function () {
      post.call(this, "garbled");
    };
  });
  await user.press("a1");
  assert.match(await failure(user), /has stopped/);
  assert.match(await user.page.locator("#details").innerText(), /panicked at/);
  await Promise.all([user.page.waitForEvent("load"), user.page.getByRole("button", { name: "Reload" }).click()]);
  await user.settle();
  assert.equal(await user.link(), "#game=tictactoe&moves=a1,b2&v=1");
  user.problems.splice(0, Infinity, ...user.problems.filter((problem) => !/unreachable/.test(problem)));
});

test("the site is within its size, and a bigger one is refused", () => {
  checkSize(assemble(assets));
  assert.throws(() => checkSize(new Map([["big", randomBytes(1_000_000)]])), /may be 1000 KB/);
});
