// `./dev bench layout [--saved] [--worst N] [--speed] [PAGE...]`: the light engine's boxes beside Chromium's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { root } from "../scripts/project.js";
import { savedPages, serveSavedPages } from "../scripts/saved_pages.js";
import { files, listen } from "../scripts/static_server.js";
import { median, printTable, sum } from "./report.js";
import { startSkiff } from "./rpc.js";

/** @typedef {{name: string, box: number[], isVisible: boolean, isHit: boolean}} Measured */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { saved: { type: "boolean" }, speed: { type: "boolean" }, worst: { type: "string", default: "5" } },
});
const ownPages = ["bootstrap", "tailwind", "controls", "react", "vue", "jquery"].map((name) => `pages/${name}.html`);
const pages = positionals.length ? positionals : values.saved ? savedPages : ownPages;
const folders = { "/node_modules/": "node_modules", "/shop/": "examples/shop", "/pages/": "tests/pages" };
const server = values.saved
  ? await serveSavedPages()
  : await listen(files(Object.fromEntries(Object.entries(folders).map(([path, folder]) => [path, join(root, folder)]))));
const engines = [await startSkiff("light"), await startSkiff("chromium")];

/** @param {typeof engines[0]} engine @param {string} url @param {string} file */
async function run(engine, url, file) {
  await engine.tool("goto", { url });
  // The light engine loads images only once something asks for them.
  await engine.tool("evaluate", { script: "Promise.allSettled(Array.from(document.images, (image) => image.loading === 'lazy' || image.decode())).then(() => 0)" });
  return JSON.parse(await engine.tool("evaluate", { script: readFileSync(new URL(file, import.meta.url), "utf8") }));
}

/** How many times the tolerance, of 2 px or 2%, the x, width or height is off. @param {Measured} ours @param {Measured} theirs */
const error = (ours, theirs) =>
  Math.max(...[0, 2, 3].map((i) => Math.abs(ours.box[i] - theirs.box[i]) / Math.max(2, Math.abs(theirs.box[i]) / 50)));

/** @param {string} page */
async function compare(page) {
  /** @type {Measured[][]} */
  const [light, chromium] = await Promise.all(engines.map((engine) => run(engine, `${server.origin}/${page}`, "layout.page.js")));
  if (light.length !== chromium.length) throw new Error(`${light.length} elements, and ${chromium.length} in Chromium`);
  const pairs = chromium.map((theirs, i) => ({ ours: light[i], theirs, error: error(light[i], theirs) }));
  const visible = pairs.filter(({ theirs }) => theirs.isVisible);
  const hit = pairs.filter(({ theirs }) => theirs.isHit);
  const wrong = visible.filter((pair) => pair.error > 1).sort((a, b) => b.error - a.error);
  for (const { ours, theirs } of wrong.slice(0, Number(values.worst)))
    console.log(`${page} ${ours.name}: ${ours.box.map(Math.round)}, and in Chromium ${theirs.box.map(Math.round)}`);
  const counts = [
    [pairs.filter(({ ours, theirs }) => ours.isVisible === theirs.isVisible).length, pairs.length],
    [visible.length - wrong.length, visible.length],
    [hit.filter(({ ours }) => ours.isHit).length, hit.length],
  ];
  return { page, counts };
}

async function printAgreement() {
  /** @type {Awaited<ReturnType<typeof compare>>[]} */
  const results = [];
  for (const page of pages) await compare(page).then((result) => results.push(result), (cause) => console.log(`${page} is left out: ${cause}`));
  const totals = [0, 1, 2].map((i) => [0, 1].map((j) => sum(results.map(({ counts }) => counts[i][j]))));
  const rows = [...results, { page: "All", counts: totals }].map(({ page, counts }) => [page, ...counts.map((count) => count.join("/"))]);
  printTable([["Page", "Same visibility", "Same x and size", "Controls hit"], ...rows]);
}

async function printSpeed() {
  /** @type {{first: number, loop: number}[][]} */
  const times = [[], []];
  for (let round = 0; round < 7; round++)
    for (const [i, engine] of engines.entries()) times[i].push(await run(engine, `${server.origin}/pages/jquery.html`, "layout_speed.page.js"));
  const rows = times.map((runs, i) => [i ? "Chromium" : "Skiff", median(runs.map((r) => r.first)).toFixed(1), median(runs.map((r) => r.loop)).toFixed(1)]);
  printTable([["Median of 7", "First layout ms", "500 writes and reads ms"], ...rows]);
}

await (values.speed ? printSpeed() : printAgreement());
for (const engine of engines) engine.close();
server.close();
