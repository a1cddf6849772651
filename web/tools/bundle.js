// Bundles and minifies the shell with esbuild.

import { createRequire } from "node:module";

// It is loaded on use, since the build may have to install it first.
const require = createRequire(import.meta.url);
/** @returns {typeof import("esbuild")} */
const esbuild = () => require("esbuild");

/**
 * A script or a style sheet, with all that it imports.
 * @param {string} file
 */
export function bundle(file) {
  const result = esbuild().buildSync({
    entryPoints: [file],
    bundle: true,
    format: "esm",
    minify: true,
    target: ["es2022", "safari15"],
    write: false,
  });
  return Buffer.from(result.outputFiles[0].contents);
}
