// Builds the site into dist/ and serves it: node web/tools/site.js [--port N] [--no-serve]

import path from "node:path";
import { parseArgs } from "node:util";

import { ROOT, assemble, checkSize, compile, write } from "./build.js";
import { serve } from "./serve.js";

try {
  const { values } = parseArgs({
    options: { port: { type: "string", default: "8080" }, "no-serve": { type: "boolean" } },
  });
  const site = assemble(compile());
  checkSize(site);
  write(site, path.join(ROOT, "dist"));
  console.log("It is in dist/, which any static host can serve from any path.");
  if (!values["no-serve"]) {
    const { address } = await serve(site, Number(values.port));
    console.log(`Open ${address} to play. Ctrl+C stops the server.`);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
