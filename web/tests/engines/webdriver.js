// Firefox and WebKit through their own WebDriver servers, since Playwright drives only builds of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export const SERVERS = { Firefox: "geckodriver", WebKit: "WebKitWebDriver" };
/** @type {Record<string, string>} */
const KEYS = { Enter: "\uE007", Control: "\uE009", Escape: "\uE00C" };
const PATIENCE_MS = 90_000;

/**
 * The first truthy result.
 * @template T
 * @param {string} what
 * @param {() => Promise<T>} attempt
 */
export async function waitFor(what, attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`waited in vain for ${what}`);
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @type {(method: string, address: string, body?: object) => Promise<any>} */
async function send(method, address, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(address, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/**
 * A browser with a fresh profile, which ends with the test.
 * @param {import("node:test").TestContext} test
 * @param {string} server
 */
export async function launch(test, server) {
  const port = await freePort();
  const driver = spawn(server, [`--port=${port}`], { stdio: "ignore" });
  const root = `http://127.0.0.1:${port}`;
  await once(driver, "spawn");
  const visitor = new Visitor();
  test.after(() =>
    (visitor.session ? send("DELETE", visitor.session) : Promise.resolve()).finally(() => driver.kill()),
  );
  await waitFor(server, () => send("GET", `${root}/status`).catch(() => false));
  const { sessionId } = await send("POST", `${root}/session`, { capabilities: {} });
  visitor.session = `${root}/session/${sessionId}`;
  await visitor.command("window/rect", { width: 1300, height: 950 });
  return visitor;
}

class Visitor {
  session = "";

  command(/** @type {string} */ name, body = {}) {
    return send("POST", `${this.session}/${name}`, body);
  }

  /**
   * @param {(...args: any[]) => unknown} work runs in the page
   * @param {unknown[]} args
   */
  evaluate(work, ...args) {
    return this.command("execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  text(/** @type {string} */ selector) {
    return this.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
  }

  status() {
    return this.text("#status");
  }

  link() {
    return this.evaluate(() => location.hash);
  }

  /** Waits until nothing moves and nothing is being searched. */
  async settle() {
    await this.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await waitFor("the app", async () => {
      const failure = await this.text("#failure");
      if (failure) throw new Error(`${failure} ${await this.text("#details")}`);
      return this.evaluate(() => document.getElementById("app")?.getAttribute("aria-busy") === "false");
    });
  }

  /**
   * @param {"url" | "refresh"} way
   * @param {string} [url]
   */
  async navigate(way, url) {
    await this.command(way, { url });
    await this.settle();
  }

  /** The middle of the control that a screen reader knows by this name, or by it before a comma. */
  find(/** @type {string} */ name) {
    return this.evaluate((name) => {
      const isNamed = (/** @type {Element} */ button) =>
        new RegExp(`^${name}(,|$)`).test(button.getAttribute("aria-label") ?? "");
      const area = [...document.querySelectorAll("#controls button")].find(isNamed)?.getBoundingClientRect();
      return area && { x: Math.round(area.x + area.width / 2), y: Math.round(area.y + area.height / 2) };
    }, name);
  }

  async act(/** @type {string} */ type, /** @type {object[]} */ actions) {
    await this.command("actions", { actions: [{ type, id: type, actions }] });
    await this.settle();
  }

  /** A real click on the canvas. */
  async press(/** @type {string[]} */ ...names) {
    for (const name of names) {
      // Any sooner, a second press in one place would be half of a double click.
      await sleep(400);
      const move = { type: "pointerMove", duration: 0, ...(await waitFor(name, () => this.find(name))) };
      await this.act("pointer", [move, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]);
    }
  }

  async keys(/** @type {string[]} */ ...chords) {
    for (const chord of chords) {
      const values = chord.split("+").map((key) => KEYS[key] ?? key);
      const down = values.map((value) => ({ type: "keyDown", value }));
      const up = values.map((value) => ({ type: "keyUp", value }));
      await this.act("key", [...down, ...up.reverse()]);
    }
  }

  /** The red, green and blue that the screen shows at a point of the page. */
  async colourAt(/** @type {{ x: number, y: number }} */ { x, y }) {
    /** @type {(png: string, x: number, y: number) => Promise<number[]>} */
    const look = async (png, x, y) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
      context.drawImage(picture, -x * devicePixelRatio, -y * devicePixelRatio);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    };
    return this.evaluate(look, await send("GET", `${this.session}/screenshot`), x, y);
  }
}
