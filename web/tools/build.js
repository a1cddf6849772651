// Builds the static site. It needs Node, npm and Rust.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { bundle } from "./bundle.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = "wasm32-unknown-unknown";
/** What the first screen may need, gzipped. */
const MOST_BYTES = 1_000_000;
/** It stands beside the page, so that its address is the same in every release. */
const LICENCES = "licences.txt";

/** @param {string} file */
const isOfGame = (file) => file.endsWith(".book") || file.endsWith(".patterns");
/** @param {string} file */
const isFetchedLater = (file) => isOfGame(file) || file === LICENCES;
/** @param {string} file */
const isForFirstScreen = (file) => !isFetchedLater(file) && !file.endsWith("worker.wasm");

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

/** Installs the versions in package-lock.json, unless the build's own package is there already. */
function ensurePackages() {
  const cwd = path.join(ROOT, "web");
  /** @param {string} folder */
  function manifest(folder) {
    const file = path.join(cwd, folder, "package.json");
    return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {};
  }
  if (manifest("node_modules/esbuild").version === manifest(".").devDependencies.esbuild) return;
  // Windows finds npm only through a shell.
  if (spawnSync("npm ci --include=dev --no-audit --no-fund", { cwd, shell: true, stdio: "inherit" }).status !== 0)
    throw new Error("The build needs esbuild, and `npm ci` in web/ could not install it.");
}

/** @returns {[string, Buffer][]} the files that a game fetches when it is opened. */
function gameFiles() {
  const folder = path.join(ROOT, "crates/games/assets");
  return fs
    .readdirSync(folder)
    .filter(isOfGame)
    .sort()
    .map((file) => [file, fs.readFileSync(path.join(folder, file))]);
}

/** Compiles the program, and returns the files that the page loads, by name. */
export function compile() {
  ensureTarget();
  ensurePackages();
  const build = ["cargo", "build", "--locked", "--target", TARGET, "--package", "plytree"];
  output([...build, "--profile", "web", "--bin", "plytree"]);
  output([...build, "--profile", "worker", "--example", "worker"]);
  /** @type {{ target_directory: string, packages: { name: string, manifest_path: string }[] }} */
  const metadata = JSON.parse(
    output(["cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", TARGET]),
  );
  const miniquad = path.dirname(metadata.packages.find(({ name }) => name === "miniquad")?.manifest_path ?? "");
  const shell = (/** @type {string} */ name) => path.join(ROOT, "web/shell", name);
  const built = path.join(metadata.target_directory, TARGET);
  const notices = output([process.execPath, "scripts/notices.mjs", "--target", TARGET]);
  const ownLicence = fs.readFileSync(path.join(ROOT, "LICENSE"), "utf8");
  return new Map([
    ["main.js", bundle(shell("main.js"))],
    ["worker.js", bundle(shell("worker.js"))],
    ["page.css", bundle(shell("page.css"))],
    ["icon.svg", fs.readFileSync(shell("icon.svg"))],
    ...gameFiles(),
    // The loader must match the miniquad in Cargo.lock.
    ["gl.js", fs.readFileSync(path.join(miniquad, "js/gl.js"))],
    ["plytree.wasm", fs.readFileSync(path.join(built, "web/plytree.wasm"))],
    ["worker.wasm", fs.readFileSync(path.join(built, "worker/examples/worker.wasm"))],
    [LICENCES, Buffer.from(`${ownLicence}\n${notices}`)],
  ]);
}

/**
 * The whole site, by path. The assets go into a folder named after their content.
 * @param {Map<string, Buffer>} assets
 */
export function assemble(assets) {
  const page = fs.readFileSync(path.join(ROOT, "web/index.html"), "utf8");
  const offline = fs.readFileSync(path.join(ROOT, "web/offline.js"), "utf8");
  const hash = createHash("sha256").update(page);
  for (const content of assets.values()) hash.update(content);
  const name = `app-${hash.digest("hex").slice(0, 12)}`;

  /** @type {Map<string, Buffer>} */
  const site = new Map();
  for (const [file, content] of assets) site.set(file === LICENCES ? file : `${name}/${file}`, content);
  const release = JSON.stringify({ name, files: ["./", ...site.keys()].filter((file) => !isFetchedLater(file)) });
  site.set("index.html", Buffer.from(page.replaceAll('"shell/', `"${name}/`)));
  site.set("offline.js", Buffer.from(offline.replace('{ name: "", files: [] }', release)));
  return site;
}

/**
 * Prints the size of what the first screen needs, and refuses a site that needs too much.
 * @param {Map<string, Buffer>} site
 */
export function checkSize(site) {
  let bytes = 0;
  let later = 0;
  for (const [file, content] of site) {
    const size = gzipSync(content).length;
    if (isForFirstScreen(file)) bytes += size;
    else later += size;
  }
  const verdict = `The first screen is ${Math.ceil(bytes / 1000)} KB gzipped, and may be ${MOST_BYTES / 1000} KB. The solvers and their books, which come later, are ${Math.ceil(later / 1000)} KB.`;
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
