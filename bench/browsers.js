// `./dev bench browsers [--rounds N] [--only BROWSER] [--workload NAME] [--no-memory] [--chart FILE]`.
// docs/benchmarks.md gives the method.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual, parseArgs } from "node:util";

import { root } from "../scripts/project.js";
import { drawChart } from "./chart.js";
import { contenders, versionOf } from "./contenders.js";
import { median, printTable } from "./report.js";
import { startSite } from "./site.js";
import { environment, Trial } from "./trial.js";
import { workloads } from "./workloads.js";

/**
 * @typedef {import("./contenders.js").Contender} Contender
 * @typedef {import("./workloads.js").Workload} Workload
 * @typedef {import("./trial.js").Cost} Cost
 */

const { values } = parseArgs({
  allowNegative: true,
  options: {
    rounds: { type: "string", default: "3" },
    only: { type: "string", multiple: true },
    workload: { type: "string", multiple: true },
    memory: { type: "boolean", default: true },
    chart: { type: "string" },
  },
});
const rounds = Number(values.rounds);
const chosen = workloads.filter(({ name }) => values.workload?.includes(name) ?? true);
if (!Number.isInteger(rounds) || rounds < 1 || chosen.length === 0) {
  console.error(`dev: --rounds takes a whole number above 0, and --workload one of ${workloads.map(({ name }) => name).join(", ")}`);
  process.exit(1);
}
const site = await startSite();

/** @param {Workload["run"]} run @param {Contender} contender @param {"time" | "memory"} what */
async function attempt(run, contender, what) {
  const trial = new Trial(contender, what);
  const data = await run(trial, site.origin).catch(async (error) => {
    await trial.finish().catch(() => {});
    throw error;
  });
  return { ...(await trial.finish()), data: typeof data === "function" ? data() : data };
}

/** @param {Workload} workload @param {Contender} contender */
async function sample({ run, baseline }, contender) {
  const { wallMs, cpuMs, data } = await attempt(run, contender, "time");
  const base = baseline ? await attempt(baseline, contender, "time") : { wallMs: 0, cpuMs: 0 };
  const { peakKib } = values.memory ? await attempt(run, contender, "memory") : { peakKib: 0 };
  return { wallMs: wallMs - base.wallMs, cpuMs: cpuMs - base.cpuMs, peakKib, data };
}

/** Takes turns, so that a change in the machine's load falls on all alike. @param {Workload} workload @param {Contender[]} entrants */
async function compare(workload, entrants) {
  /** @type {Map<string, Cost[]>} */
  const costs = new Map(entrants.map(({ name }) => [name, []]));
  let expected;
  for (let round = 0; round < rounds * (workload.moreRounds ?? 1); round += 1) {
    for (const contender of entrants.filter(({ name }) => costs.has(name))) {
      try {
        const { data, ...cost } = await sample(workload, contender);
        if (!isDeepStrictEqual(data, (expected ??= data)))
          throw new Error(`it read ${JSON.stringify(data).slice(0, 300)}, and the first run read ${JSON.stringify(expected).slice(0, 300)}`);
        costs.get(contender.name)?.push(cost);
      } catch (error) {
        console.log(`${contender.name} failed, and is left out: ${error}`);
        costs.delete(contender.name);
        if (contender.name === "Skiff") process.exitCode = 1;
      }
    }
  }
  return costs;
}

/** @type {[keyof Cost, number][]} with what each is divided by */
const columns = [["wallMs", 1], ["cpuMs", 1], ["peakKib", 1024]];

/** Prints each median with half the range around it. @param {Workload} workload @param {Map<string, Cost[]>} costs */
function report({ title }, costs) {
  const series = Array.from(costs, ([name, samples]) => ({ name, all: columns.map(([key, unit]) => samples.map((cost) => cost[key] / unit)) }));
  const skiff = series.find(({ name }) => name === "Skiff");
  printTable([
    [title, "Wall ms", "CPU ms", "Peak PSS MiB", "Skiff's share of these"],
    ...series.map(({ name, all }) => [
      name,
      ...all.map((each) => `${median(each).toFixed(0)} ±${((Math.max(...each) - Math.min(...each)) / 2).toFixed(0)}`),
      skiff && name !== "Skiff" ? all.map((each, i) => (median(skiff.all[i]) / median(each)).toFixed(2)).join(", ") : "",
    ]),
  ]);
  return { title, bars: series.map(({ name, all }) => ({ name, values: all.map(median) })) };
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

console.log(`${availableParallelism()} cores of ${cpus()[0].model}; load average ${loadavg()[0].toFixed(1)}`);
const entrants = contenders.filter((contender) => {
  if (values.only && !values.only.some((name) => name.toLowerCase() === contender.name.toLowerCase())) return false;
  const version = versionOf(contender, environment);
  console.log(`${contender.name} ${version ?? "does not run here, and is left out"}`);
  return version;
});

const results = [];
for (const workload of chosen) {
  if (workload.skip) console.log(`${workload.title} is left out: ${workload.skip}`);
  else results.push(report(workload, await compare(workload, entrants)));
  if (values.memory && isEngineLibraryInUse()) console.log("Another process shares Skiff's V8 library, so Skiff's PSS above is too low.");
}
await site.close();
if (values.chart) writeFileSync(values.chart, drawChart(["Wall time, ms", "CPU time, ms", "Peak memory (PSS), MiB"], results));

if (!values.workload && entrants.some(({ name }) => name === "Skiff")) {
  const { newTabMs, newContextMs } = JSON.parse(execFileSync(join(root, "build/bin/skiff-engine"), ["--measure"], { encoding: "utf8" }));
  console.log(`Skiff: a new tab is ready in ${newTabMs.toFixed(2)} ms, a new context in ${newContextMs.toFixed(2)} ms.`);
}
