// clang-tidy, skipping each file that was clean with the same content, project headers, flags and checks.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";

import { root } from "../project.js";
import { quotedIncludes } from "./includes.js";

const includeFolders = ["src", "build/generated", "tests/unit"];

/** @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest("hex");

/** @type {Map<string, {hash: string, includes: string[]}>} */
const scanned = new Map();

/** @param {string} file */
function scan(file) {
  let entry = scanned.get(file);
  if (!entry) {
    const source = readFileSync(file, "utf8");
    const folders = [dirname(file), ...includeFolders];
    const includes = quotedIncludes(source).flatMap(
      (path) => folders.map((folder) => join(folder, path)).find(existsSync) ?? [],
    );
    scanned.set(file, (entry = { hash: digest(source), includes }));
  }
  return entry;
}

/** The file and every project header that it reaches. @param {string} file */
function closureOf(file) {
  const files = new Set([file]);
  for (const each of files) for (const header of scan(each).includes) files.add(header);
  return files;
}

/** The compile command of each translation unit, without the checkout's path. @returns {Map<string, string>} */
function compileCommands() {
  /** @type {{file: string, command: string}[]} */
  const entries = JSON.parse(readFileSync("build/compile_commands.json", "utf8"));
  return new Map(entries.map(({ file, command }) => [relative(root, file), command.replaceAll(root, "")]));
}

/**
 * The wanted units, and one more for each wanted header that none of them reaches.
 * @param {string[]} files @param {string[]} allUnits
 */
function chooseUnits(files, allUnits) {
  const units = files.filter((file) => allUnits.includes(file));
  const reached = new Set(units.flatMap((unit) => [...closureOf(unit)]));
  for (const header of files.filter((file) => file.endsWith(".h"))) {
    const unit = !reached.has(header) && allUnits.find((each) => closureOf(each).has(header));
    if (!unit) continue;
    units.push(unit);
    for (const file of closureOf(unit)) reached.add(file);
  }
  return units;
}

/** @param {string} unit @returns {Promise<string>} what it found */
function tidy(unit) {
  return new Promise((resolve) => {
    execFile("clang-tidy", ["--quiet", "-p", "build", unit], { maxBuffer: 1 << 26 }, (error, stdout) =>
      resolve(error ? stdout || error.message : ""),
    );
  });
}

/** @param {string[]} files @returns {Promise<boolean>} whether all are clean */
export async function runClangTidy(files) {
  const cache = join(process.env.SKIFF_CACHE ?? "build", "tidy");
  mkdirSync(cache, { recursive: true });
  const commands = compileCommands();
  const config = readFileSync(".clang-tidy", "utf8");
  const markerOf = (/** @type {string} */ unit) =>
    join(
      cache,
      digest([config, commands.get(unit), ...[...closureOf(unit)].map((file) => scan(file).hash)].join("\n")),
    );
  const allUnits = [...commands.keys()].filter((unit) => !unit.startsWith("build/") && existsSync(unit));
  const queue = chooseUnits(files, allUnits).filter((unit) => !existsSync(markerOf(unit)));
  if (queue.length) console.log(`clang-tidy: ${queue.length} files to check`);

  // A header's findings come from every unit that includes it.
  const findings = new Set();
  async function work() {
    for (let unit = queue.shift(); unit; unit = queue.shift()) {
      const output = await tidy(unit);
      if (!output) writeFileSync(markerOf(unit), "");
      for (const finding of output.replaceAll(`${root}/`, "").split(/^(?=\S+: error:)/m)) {
        if (!finding || findings.has(finding)) continue;
        findings.add(finding);
        console.log(finding.trimEnd());
      }
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return findings.size === 0;
}
