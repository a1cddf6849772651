// Builds the static site. It needs Node, npm and Rust.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { bundle, minify, minifyLoader, optimise } from "./shrink.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = "wasm32-unknown-unknown";
/** What the first screen may need, gzipped. */
const MOST_BYTES = 1_000_000;
const PAGE_FLAGS = [
  // A copy is one instruction, not a load and a store for each word. That is slower, so the worker goes without.
  "-Cllvm-args=--max-store-memcpy=1 --max-store-memmove=1",
  // Rewriting a loop's counters helps a processor's addressing modes, which wasm lacks, and adds code.
  "-Cllvm-args=--disable-lsr",
  // This tells wasm-opt which instructions it may use.
  "-Clink-arg=--keep-section=target_features",
];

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

/** Installs the versions in package-lock.json, unless the build's own packages are there already. */
function ensurePackages() {
  const cwd = path.join(ROOT, "web");
  /** @param {string} folder */
  function manifest(folder) {
    const file = path.join(cwd, folder, "package.json");
    return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
  }
  const pinned = manifest(".").devDependencies;
  if (["binaryen", "esbuild"].every((name) => manifest(`node_modules/${name}`).version === pinned[name])) return;
  // Windows finds npm only through a shell.
  if (spawnSync("npm ci --include=dev --no-audit --no-fund", { cwd, shell: true, stdio: "inherit" }).status !== 0)
    throw new Error("The build needs wasm-opt and esbuild, and `npm ci` in web/ could not install them.");
}

/** Compiles the program, and returns the files that the page loads, by name. */
export function compile() {
  ensureTarget();
  ensurePackages();
  const cargo = ["cargo", "rustc", "--locked", "--profile", "web", "--target", TARGET];
  output([...cargo, "--bin", "plytree", "--", ...PAGE_FLAGS]);
  // The linker otherwise pads every address to five bytes.
  output([...cargo, "--example", "worker", "--", "-Clink-arg=--compress-relocations"]);
  /** @type {{ target_directory: string, packages: { name: string, manifest_path: string }[] }} */
  const metadata = JSON.parse(
    output(["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET]),
  );
  const miniquad = path.dirname(metadata.packages.find(({ name }) => name === "miniquad")?.manifest_path ?? "");
  const shell = (/** @type {string} */ name) => path.join(ROOT, "web/shell", name);
  const built = path.join(metadata.target_directory, TARGET, "web");
  const licences = [path.join(ROOT, "LICENSE"), path.join(ROOT, "crates/draw/assets/OFL.txt"), path.join(miniquad, "LICENSE-MIT")];
  return new Map([
    ["main.js", bundle(shell("main.js"))],
    ["worker.js", bundle(shell("worker.js"))],
    ["page.css", bundle(shell("page.css"))],
    ["icon.svg", fs.readFileSync(shell("icon.svg"))],
    ["connect4.book", fs.readFileSync(path.join(ROOT, "crates/games/assets/connect4.book"))],
    ["connect4-rest.book", fs.readFileSync(path.join(ROOT, "crates/games/assets/connect4-rest.book"))],
    // The loader must match the miniquad in Cargo.lock.
    ["gl.js", minifyLoader(fs.readFileSync(path.join(miniquad, "js/gl.js"), "utf8"))],
    ["plytree.wasm", optimise(path.join(built, "plytree.wasm"))],
    ["worker.wasm", fs.readFileSync(path.join(built, "examples/worker.wasm"))],
    ["licences.txt", Buffer.from(licences.map((file) => fs.readFileSync(file, "utf8")).join("\n\n"))],
  ]);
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
  return site.set("offline.js", minify(offline.replace('{ name: "", files: [] }', release)));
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
