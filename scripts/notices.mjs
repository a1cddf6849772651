// Prints the licence notices of the fonts and crates that a build of plytree contains.
// Its arguments go to `cargo about generate`: --target TRIPLE, or --manifest-path python/Cargo.toml for the wheel.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, version: string, source: string | null, authors: string[] }} Crate */
/** @typedef {{ name: string, text: string, used_by: { crate: Crate }[] }} Licence */

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const RULE = "=".repeat(80);
const PREFACE = `plytree contains the work of others, under the licences below.

- The source of each crate is at https://crates.io/crates/NAME/VERSION.
- Where a text has no copyright line of its own, the copyright is with the crate's authors.
  For the crates whose names begin with "windows", it is copyright (c) Microsoft Corporation.
- miniquad has gl.js, which the browser version loads.
- macroquad has the font ProggyClean, copyright (c) 2004, 2005 Tristan Grimmer, under the MIT License.
`;
const TOOL = ["cargo-about@0.9.3", "--locked", "--features", "cli"];
/** Only the crates that compare texts are optimised, so that the tool compiles much sooner. */
const TOOL_PROFILE = [
  "--debug",
  "--config=profile.dev.debug=false",
  "--config=profile.dev.package.spdx.opt-level=2",
  "--config=profile.dev.package.regex-automata.opt-level=2",
];

/** @param {string[]} words */
function cargo(words) {
  return execFileSync("cargo", words, {
    cwd: ROOT,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function ensureTool() {
  if (spawnSync("cargo", ["about", "--version"]).status === 0) return;
  console.error("Installing cargo-about, which gathers the licence notices. This takes a few minutes, once.");
  cargo(["install", ...TOOL, ...TOOL_PROFILE]);
}

/**
 * Each different text, with the crates that are under it.
 * @param {string[]} options
 * @returns {Licence[]}
 */
function gatherLicences(options) {
  // With every crate at hand it needs no network, and gives the same text on any machine.
  cargo(["fetch", "--locked"]);
  const settings = ["--frozen", "--fail", "--format", "json", "--config", "scripts/about.toml"];
  return JSON.parse(cargo(["about", "generate", ...settings, ...options])).licenses;
}

/**
 * @param {string} title
 * @param {string[]} works what the licence covers.
 * @param {string} text
 */
function section(title, works, text) {
  return [RULE, title, "", ...works, RULE, "", text.trimEnd(), ""].join("\n");
}

/**
 * The authors are named because some crates come without a copyright line.
 * @param {Crate} crate
 */
function describe({ name, version, authors }) {
  const people = authors.map((author) => author.replace(/\s*<.*>/, ""));
  const credit = people.length > 0 ? `, by ${people.join(", ")}` : "";
  return `${name} ${version}${credit}`;
}

/** @param {Licence[]} licences */
function notices(licences) {
  const fontLicence = fs.readFileSync(path.join(ROOT, "crates/draw/assets/OFL.txt"), "utf8");
  const sections = [PREFACE, section("SIL Open Font License 1.1", ["The font Inter"], fontLicence)];
  for (const licence of licences) {
    // plytree's own crates have no source.
    const crates = licence.used_by.map((user) => user.crate).filter((crate) => crate.source !== null);
    if (crates.length > 0) sections.push(section(licence.name, crates.map(describe), licence.text));
  }
  return sections.join("\n");
}

try {
  ensureTool();
  process.stdout.write(notices(gatherLicences(process.argv.slice(2))));
} catch (error) {
  console.error(`The licence notices could not be made. ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
