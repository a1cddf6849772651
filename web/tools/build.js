// Builds the static site. It needs only Node and Rust.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = "wasm32-unknown-unknown";
/** What the first screen may need, gzipped. */
const MOST_BYTES = 600_000;

/** @param {string} file */
const isFetchedLater = (file) => file.endsWith(".book");
/** @param {string} file */
const isForFirstScreen = (file) => !isFetchedLater(file) && !/(worker\.wasm|licences\.txt)$/.test(file);

/** @param {string[]} words */
const output = ([program, ...words]) =>
  execFileSync(program, words, {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    stdio: ["ignore", "pipe", "inherit"],
  });

function ensureTarget() {
  if (spawnSync("cargo", ["--version"]).error)
    throw new Error("Rust is missing. Install it from https://rustup.rs and run this again.");
  if (fs.existsSync(output(["rustc", "--print", "target-libdir", "--target", TARGET]).trim())) return;
  if (spawnSync("rustup", ["target", "add", TARGET], { stdio: "inherit" }).status !== 0) {
    throw new Error(`Rust's library for ${TARGET} is missing, and \`rustup target add ${TARGET}\` could not add it.
Without rustup, install your system's package for it (conda-forge: rust-std-${TARGET}) and run this again.`);
  }
}

/** Compiles the program, and returns the files that the page loads, by name. */
export function compile() {
  ensureTarget();
  // The linker otherwise pads every address to five bytes.
  const flags = `target.${TARGET}.rustflags=["-Clink-arg=--compress-relocations"]`;
  const programs = ["--bin", "plytree", "--example", "worker"];
  output(["cargo", "build", "--locked", "--profile", "web", "--target", TARGET, "--config", flags, ...programs]);
  /** @type {{ target_directory: string, packages: { name: string, manifest_path: string }[] }} */
  const metadata = JSON.parse(
    output(["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET]),
  );
  const miniquad = path.dirname(metadata.packages.find(({ name }) => name === "miniquad")?.manifest_path ?? "");
  const shell = fs.readdirSync(path.join(ROOT, "web/shell")).filter((name) => !name.endsWith(".d.ts"));
  const files = [
    ...shell.map((name) => path.join(ROOT, "web/shell", name)),
    path.join(ROOT, "assets/connect4.book"),
    // The loader must match the miniquad in Cargo.lock.
    path.join(miniquad, "js/gl.js"),
    path.join(metadata.target_directory, TARGET, "web/plytree.wasm"),
    path.join(metadata.target_directory, TARGET, "web/examples/worker.wasm"),
  ];
  const licences = [path.join(ROOT, "LICENSE"), path.join(ROOT, "assets/OFL.txt"), path.join(miniquad, "LICENSE-MIT")];
  const assets = new Map(files.map((file) => [path.basename(file), fs.readFileSync(file)]));
  return assets.set("licences.txt", Buffer.from(licences.map((file) => fs.readFileSync(file, "utf8")).join("\n\n")));
}

/**
 * The whole site, by path. The assets go into a folder named after their content.
 * @param {Map<string, Buffer>} assets
 */
export function assemble(assets) {
  const [page, offline] = ["index.html", "offline.js"].map((name) =>
    fs.readFileSync(path.join(ROOT, "web", name), "utf8"),
  );
  const hash = [page, ...assets.values()].reduce((sum, content) => sum.update(content), createHash("sha256"));
  const name = `app-${hash.digest("hex").slice(0, 12)}`;
  const site = new Map([...assets].map(([file, content]) => [`${name}/${file}`, content]));
  const release = JSON.stringify({ name, files: ["./", ...site.keys()].filter((file) => !isFetchedLater(file)) });
  site.set("index.html", Buffer.from(page.replaceAll('"shell/', `"${name}/`)));
  return site.set("offline.js", Buffer.from(offline.replace('{ name: "", files: [] }', release)));
}

/**
 * Prints the size of what the first screen needs, and refuses a site that needs too much.
 * @param {Map<string, Buffer>} site
 */
export function checkSize(site) {
  const size = (/** @type {boolean} */ isFirst) =>
    [...site].reduce(
      (sum, [file, content]) => sum + (isForFirstScreen(file) === isFirst ? gzipSync(content).length : 0),
      0,
    );
  const [bytes, later] = [size(true), size(false)];
  const verdict = `The first screen is ${Math.ceil(bytes / 1000)} KB gzipped, and may be ${MOST_BYTES / 1000} KB. The solvers and the opening book, which come later, are ${Math.ceil(later / 1000)} KB.`;
  if (bytes > MOST_BYTES) throw new Error(verdict);
  console.log(verdict);
}

/**
 * @param {Map<string, Buffer>} site
 * @param {string} folder is emptied first.
 */
export function write(site, folder) {
  fs.rmSync(folder, { recursive: true, force: true });
  for (const [file, content] of site) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content);
  }
}
