// `./dev bench browsers [--rounds N] [--pages N] [--only NAME]`. docs/benchmarks.md gives the method.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";

import products from "../examples/shop/products.json" with { type: "json" };
import { plainEnvironment, root } from "../scripts/project.js";
import { files, listen } from "../scripts/static_server.js";
import { contenders, versionOf } from "./contenders.js";
import { median, printTable } from "./report.js";

/**
 * @typedef {import("./contenders.js").Contender} Contender
 * @typedef {{wallMs: number, cpuMs: number, peakKib: number}} Cost
 * @typedef {object} Workload
 * @property {string} title
 * @property {number} rounds
 * @property {(contender: Contender, scratch: string) => string[]} arguments
 * @property {(contender: Contender, browser: import("./contenders.js").Process) => Promise<string[]>} read
 */

const env = { ...plainEnvironment, LIGHTPANDA_DISABLE_TELEMETRY: "true" };

/** @param {string} page */
function checkSubstance(page) {
  const missing = products.find(
    ({ name, price }) => !page.includes(name) || !page.replaceAll("\\", "").includes(price.toFixed(2)),
  );
  if (missing) throw new Error(`"${missing.name}" or its price is missing from:\n${page}`);
}

/** @param {Workload} workload @param {Contender} contender @param {"time" | "memory"} what @returns {Promise<Cost>} */
async function measure(workload, contender, what) {
  const scratch = mkdtempSync(join(tmpdir(), "skiff-bench-"));
  const report = join(scratch, "cost.json");
  const command = [what, report, contender.program, ...workload.arguments(contender, scratch)];
  const browser = /** @type {import("./contenders.js").Process} */ (
    spawn(join(root, "build/bench/measure"), command, { env, stdio: Array(5).fill("pipe"), timeout: 300_000 })
  );
  try {
    browser.stderr.resume();
    const [pages] = await Promise.all([workload.read(contender, browser), once(browser, "exit")]);
    pages.forEach(checkSubstance);
    return JSON.parse(readFileSync(report, "utf8"));
  } finally {
    browser.kill();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Takes turns, so that a change in the machine's load falls on all alike. @param {Workload} workload @param {Contender[]} entrants */
async function compare(workload, entrants) {
  /** @type {Map<Contender, Cost[]>} */
  const costs = new Map(entrants.map((contender) => [contender, []]));
  for (let round = 0; round < workload.rounds; round += 1) {
    for (const [contender, samples] of costs) {
      try {
        const { peakKib } = await measure(workload, contender, "memory");
        samples.push({ ...(await measure(workload, contender, "time")), peakKib });
      } catch (error) {
        console.log(`${contender.name} failed: ${error}`);
        costs.delete(contender);
        if (contender.name === "Skiff") process.exitCode = 1;
      }
    }
  }
  return costs;
}

/** @param {Workload} workload @param {Map<Contender, Cost[]>} costs */
function print(workload, costs) {
  const medians = Array.from(costs, ([{ name }, samples]) => ({
    name,
    wall: median(samples.map((cost) => cost.wallMs)),
    cpu: median(samples.map((cost) => cost.cpuMs)),
    pss: median(samples.map((cost) => cost.peakKib)) / 1024,
  }));
  const chromium = medians.find(({ name }) => name === "Chromium");
  const share = (/** @type {number} */ part, /** @type {number | undefined} */ whole) =>
    whole ? `${((100 * part) / whole).toFixed(1)}%` : "";
  printTable([
    [
      `${workload.title}, median of ${workload.rounds}`,
      "Wall ms",
      "CPU ms",
      "Peak PSS MiB",
      "CPU of Chromium's",
      "PSS of Chromium's",
    ],
    ...medians.map(({ name, wall, cpu, pss }) => [
      name,
      wall.toFixed(0),
      cpu.toFixed(0),
      pss.toFixed(1),
      share(cpu, chromium?.cpu),
      share(pss, chromium?.pss),
    ]),
  ]);
}

function isEngineLibraryInUse() {
  return globSync("/proc/[0-9]*/maps").some((maps) => {
    try {
      return readFileSync(maps, "utf8").includes(`${process.env.SKIFF_ENV}/lib/libnode`);
    } catch {
      return false; // ended, or another user's
    }
  });
}

const { values } = parseArgs({
  options: {
    rounds: { type: "string", default: "3" },
    pages: { type: "string", default: "200" },
    only: { type: "string", multiple: true },
  },
});
const [rounds, pageCount] = [Number(values.rounds), Number(values.pages)];
if (![rounds, pageCount].every((count) => Number.isInteger(count) && count > 0)) {
  console.error("dev: --rounds and --pages take a whole number above 0");
  process.exit(1);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}; load average ${loadavg()[0].toFixed(1)}`);
const entrants = contenders.filter((contender) => {
  if (values.only && !values.only.some((name) => name.toLowerCase() === contender.name.toLowerCase()))
    return false;
  const version = versionOf(contender, env);
  console.log(`${contender.name} ${version ?? "does not run here, and is left out"}`);
  return version;
});

const server = await listen(
  files({
    "/shop/": join(root, "examples/shop"),
    "/node_modules/": join(root, "node_modules"),
    "/": join(root, "tests/pages"),
  }),
);
const paths = ["shop/", "react.html", "vue.html", "jquery.html"];
const urls = Array.from(
  { length: pageCount },
  (_, index) => `${server.origin}/${paths[index % paths.length]}?visit=${index}`,
);

/** @type {Workload[]} */
const workloads = [
  {
    title: "One-shot fetch",
    rounds: rounds * 3,
    arguments: (contender, scratch) => contender.fetchArguments(urls[0], scratch),
    read: async (contender, browser) => [await text(browser.stdout)],
  },
  {
    title: `${pageCount} pages in one process`,
    rounds,
    arguments: (contender, scratch) => contender.serveArguments(scratch),
    read: (contender, browser) => contender.readPages(browser, urls),
  },
];
for (const workload of workloads) {
  const wasShared = isEngineLibraryInUse();
  print(workload, await compare(workload, entrants));
  if (wasShared || isEngineLibraryInUse())
    console.log("Another process shares Skiff's V8 library, so Skiff's PSS above is too low.");
}
server.close();

if (entrants.some(({ name }) => name === "Skiff")) {
  const { newTabMs, newContextMs } = JSON.parse(
    execFileSync(join(root, "build/bin/skiff-engine"), ["--measure"], { encoding: "utf8" }),
  );
  console.log(
    `Skiff: a new tab is ready in ${newTabMs.toFixed(2)} ms, a new context in ${newContextMs.toFixed(2)} ms.`,
  );
}
