// A static host as plain as any: no special headers, and on this machine only.

import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
};

/**
 * @param {Map<string, Buffer>} site files by path. It may change while it is served.
 * @param {number} port 0 for any.
 * @param {string} base the path that the site is under.
 * @returns {Promise<{ server: http.Server, address: string }>}
 */
export function serve(site, port, base = "/") {
  const server = http.createServer((request, response) => {
    const [wanted] = (request.url ?? "").split("?");
    const file = wanted.slice(base.length) || "index.html";
    const content = wanted.startsWith(base) ? site.get(file) : undefined;
    response.writeHead(content ? 200 : 404, {
      "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream",
    });
    response.end(content);
  });
  return new Promise((resolve, reject) => {
    server.on("error", (error) =>
      reject(new Error(`Cannot serve on port ${port}: ${error.message}. Choose another with --port.`)),
    );
    server.listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ server, address: `http://localhost:${bound.port}${base}` });
    });
  });
}
