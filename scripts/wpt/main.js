// `./dev wpt`: scores directories of the Web Platform Tests. See docs/conformance.md.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { root } from "../project.js";
import { runTests } from "./browser.js";
import { findTests } from "./discovery.js";
import { chromiumStore, lightStore, missedSubtests, scoreOf } from "./results.js";
import { startWptServer } from "./server.js";

/** @import { Result } from "./browser.js" */

const usage = `usage: ./dev wpt [OPTION...] [PATH...]

Runs the PATHs of a Web Platform Tests checkout; by default, the directories that have expectations.

  --checkout DIR   the checkout; by default $WPT_ROOT
  --engine E       light (the default), or chromium to fill the cache of its results
  --failures       list the subtests that only Chromium passes
  --alone          leave Chromium out: count the light engine's passes, with no score
  --every N        run every Nth test only
  --jobs N         how many browsers run at once (4)
  --update         write the scores to the expectations

With $SKIFF_BINARY, that program runs and nothing is built.`;

const expectationsPath = join(root, "tests/wpt/expectations.json");
/** In points. Some tests depend on timing. */
const tolerance = 1;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    checkout: { type: "string", default: process.env.WPT_ROOT ?? "" },
    engine: { type: "string", default: "light" },
    failures: { type: "boolean" },
    alone: { type: "boolean" },
    every: { type: "string", default: "1" },
    jobs: { type: "string", default: "4" },
    update: { type: "boolean" },
    help: { type: "boolean" },
  },
});

/** @param {"every" | "jobs"} name */
function countOption(name) {
  if (!/^[1-9]\d*$/.test(options[name])) throw new Error(`--${name} takes a positive number`);
  return Number(options[name]);
}

/** @type {(test: string, result: Result, missed: string[]) => void} */
function printFailures(test, result, missed) {
  if (!options.failures || !(missed.length || (options.alone && result.problem))) return;
  console.log(`${test}: ${missed.length} failed, ${result.passed.length} passed. ${result.problem ?? ""}`);
  const messages = new Map(result.failed);
  for (const name of missed.filter((each) => messages.has(each)).slice(0, 3))
    console.log(`    ${name}: ${messages.get(name)}`);
}

/** @type {(path: string, tests: string[]) => Promise<void>} */
async function countAlone(path, tests) {
  const store = lightStore();
  let [passed, failed] = [0, 0];
  await runTests("light", tests, countOption("jobs"), (test, result) => {
    store.set(test, result);
    printFailures(test, result, [...new Map(result.failed).keys()]);
    passed += result.passed.length;
    failed += result.failed.length;
  });
  console.log(`${path}: ${passed} of ${passed + failed} subtests passed, in ${tests.length} tests`);
}

/** @param {string[]} tests */
async function measure(tests) {
  const baselines = chromiumStore();
  const uncached = tests.filter((test) => !baselines.has(test));
  await runTests("chromium", uncached, countOption("jobs"), (test, result) => baselines.set(test, result));
  const scored = tests.filter((test) => baselines.get(test).passed.length);
  const results = options.engine === "light" ? lightStore() : baselines;
  if (options.engine === "light")
    await runTests("light", scored, countOption("jobs"), (test, result) => results.set(test, result));
  const pairs = scored.map((test) => ({ test, result: results.get(test), baseline: baselines.get(test) }));
  for (const { test, result, baseline } of pairs) printFailures(test, result, missedSubtests(result, baseline));
  return scoreOf(pairs);
}

/** @returns {Record<string, number>} */
const readExpectations = () => JSON.parse(readFileSync(expectationsPath, "utf8"));

/**
 * @param {string} path
 * @param {string[]} tests
 * @returns {Promise<boolean>} whether the score holds
 */
async function check(path, tests) {
  const { score, tests: count } = await measure(tests);
  const comparable = options.engine === "light" && countOption("every") === 1;
  if (comparable && options.update) {
    const rows = Object.entries({ ...readExpectations(), [path]: score }).sort();
    writeFileSync(expectationsPath, `${JSON.stringify(Object.fromEntries(rows), null, 2)}\n`);
  }
  const expected = comparable ? readExpectations()[path] : undefined;
  const holds = expected === undefined || score >= expected - tolerance;
  const note = expected === undefined ? "" : `, ${holds ? "expected" : "BELOW the expected"} ${expected}%`;
  console.log(`${path}: ${score}% over ${count} tests${note}`);
  return holds;
}

async function main() {
  if (options.help) return console.log(usage);
  if (!["light", "chromium"].includes(options.engine)) throw new Error("--engine is light or chromium");
  const checkout = resolve(options.checkout);
  if (!existsSync(join(checkout, "resources/testharness.js")))
    throw new Error("name a Web Platform Tests checkout with --checkout or WPT_ROOT");
  const paths = positionals.length ? positionals : Object.keys(readExpectations());
  const runs = paths.map((path) => ({
    path: path.replace(/\/$/, ""),
    tests: findTests(checkout, path).filter((_, index) => index % countOption("every") === 0),
  }));
  await startWptServer(checkout);
  for (const { path, tests } of runs) {
    if (options.alone) await countAlone(path, tests);
    else if (!(await check(path, tests))) process.exitCode = 1;
  }
}

await main().catch((error) => {
  console.error(`dev: ${error.message}`);
  process.exitCode = 1;
});
process.exit();
