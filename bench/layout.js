// `./dev bench layout [--saved | --applications | --speed] [--worst N] [NAME...]`: the light engine's boxes beside
// Chromium's.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { root } from "../scripts/project.js";
import { savedPages, serveSavedPages } from "../scripts/saved_pages.js";
import { files, listen } from "../scripts/static_server.js";
import { median, printTable, sum } from "./report.js";
import { startSkiff } from "./rpc.js";

/** @typedef {{place: string, name: string, box: number[], isVisible: boolean, isHit: boolean}} Measured */
/** @typedef {Awaited<ReturnType<typeof startSkiff>>} Engine */
/** Each gives what an engine measures, at one or more moments. @typedef {(engine: Engine) => Promise<Measured[][]>} Visit */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    saved: { type: "boolean" },
    applications: { type: "boolean" },
    speed: { type: "boolean" },
    worst: { type: "string", default: "5" },
  },
});
const ownPages = ["bootstrap", "tailwind", "controls", "react", "vue", "jquery"].map((name) => `pages/${name}.html`);
const folders = { "/node_modules/": "node_modules", "/shop/": "examples/shop", "/pages/": "tests/pages" };
const server = values.saved
  ? await serveSavedPages()
  : await listen(files(Object.fromEntries(Object.entries(folders).map(([path, folder]) => [path, join(root, folder)]))));
const engines = [await startSkiff("light"), await startSkiff("chromium")];

/** @param {Engine} engine @param {string} file */
async function run(engine, file) {
  // The light engine loads images only once something asks for them, and shows no frames of an animation.
  const script = `await Promise.allSettled(Array.from(document.images, (image) => image.loading === "lazy" || image.decode()));
    for (const animation of document.getAnimations()) if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish()`;
  await engine.tool("evaluate", { script });
  return JSON.parse(await engine.tool("evaluate", { script: readFileSync(new URL(file, import.meta.url), "utf8") }));
}

/** @param {string} page @returns {[string, Visit]} */
const pageVisit = (page) => [
  page,
  async (engine) => {
    await engine.tool("goto", { url: `${server.origin}/${page}`, waitUntil: "networkidle" });
    return [await run(engine, "layout.page.js")];
  },
];

/** Measures wherever a flow of the application suite reads the page. @returns {Promise<[string, Visit][]>} */
async function applicationVisits() {
  const [{ applications }, { User }] = await Promise.all(["index", "user"].map((name) => import(`../tests/applications/${name}.js`)));
  /** @param {any} application @param {Engine} engine */
  async function visit({ start, path, flow }, engine) {
    /** @type {Measured[][]} */
    const moments = [];
    /** @type {(name: string, input: object) => Promise<object>} */
    const call = (name, input) => engine.tool(name, input).then((text) => ({ text }), ({ message }) => ({ text: message, isError: true }));
    const started = await start();
    const user = new User({ text: engine.tool, call }, started.origin, async () => {
      await engine.tool("waitForState", { state: "networkidle", timeout: 1000 });
      moments.push(await run(engine, "layout.page.js"));
    });
    await user.open(path).then(() => flow(user, started)).finally(() => engine.tool("goto", { url: "about:blank" }).finally(started.close));
    return moments;
  }
  return applications
    .filter((/** @type {any} */ { name }) => !positionals.length || positionals.some((part) => name.includes(part)))
    .map((/** @type {any} */ application) => [application.name, visit.bind(null, application)]);
}

/** How many times the tolerance, of 2 px or 2%, the x, width or height is off. @param {Measured} ours @param {Measured} theirs */
const error = (ours, theirs) =>
  Math.max(...[0, 2, 3].map((i) => Math.abs(ours.box[i] - theirs.box[i]) / Math.max(2, Math.abs(theirs.box[i]) / 50)));

/** An element that only one engine has counts as invisible in the other. @param {Measured[]} light @param {Measured[]} chromium */
function pairUp(light, chromium) {
  const [ours, theirs] = [light, chromium].map((all) => new Map(all.map((each) => [each.place, each])));
  return Array.from(new Map([...ours, ...theirs]), ([place, { name }]) => {
    const absent = { place, name, box: [0, 0, 0, 0], isVisible: false, isHit: false };
    return { ours: ours.get(place) ?? absent, theirs: theirs.get(place) ?? absent };
  });
}

/** @param {string} page @param {Visit} visit */
async function compare(page, visit) {
  const [light, chromium] = [await visit(engines[0]), await visit(engines[1])];
  const pairs = chromium.flatMap((moment, index) => pairUp(light[index], moment));
  const visible = pairs.filter(({ theirs }) => theirs.isVisible);
  const hit = pairs.filter(({ theirs }) => theirs.isHit);
  const wrong = visible.filter(({ ours, theirs }) => error(ours, theirs) > 1);
  const unlike = pairs.filter(({ ours, theirs }) => ours.isVisible !== theirs.isVisible);
  const missed = hit.filter(({ ours }) => !ours.isHit);
  wrong.sort((a, b) => error(b.ours, b.theirs) - error(a.ours, a.theirs));
  for (const [fault, faulty] of Object.entries({ visibility: unlike, box: wrong, hit: missed })) {
    const distinct = new Map(faulty.map((pair) => [pair.theirs.name, pair]));
    for (const { ours, theirs } of [...distinct.values()].slice(0, Number(values.worst)))
      console.log(`${page}, ${fault} of ${theirs.name}: ${ours.box.map(Math.round)}, and in Chromium ${theirs.box.map(Math.round)}`);
  }
  const counts = [[unlike, pairs], [wrong, visible], [missed, hit]].map(([bad, all]) => [all.length - bad.length, all.length]);
  return { page, counts };
}

async function printAgreement() {
  const pages = positionals.length ? positionals : values.saved ? savedPages : ownPages;
  /** @type {Awaited<ReturnType<typeof compare>>[]} */
  const results = [];
  for (const [page, visit] of values.applications ? await applicationVisits() : pages.map(pageVisit))
    await compare(page, visit).then((result) => results.push(result), (cause) => console.log(`${page} is left out: ${cause}`));
  const totals = [0, 1, 2].map((i) => [0, 1].map((j) => sum(results.map(({ counts }) => counts[i][j]))));
  const rows = [...results, { page: "All", counts: totals }].map(({ page, counts }) => [page, ...counts.map((count) => count.join("/"))]);
  printTable([["Page", "Same visibility", "Same x and size", "Controls hit"], ...rows]);
}

async function printSpeed() {
  /** @type {{first: number, loop: number}[][]} */
  const times = [[], []];
  for (let round = 0; round < 7; round++) {
    for (const [i, engine] of engines.entries()) {
      await engine.tool("goto", { url: `${server.origin}/pages/jquery.html` });
      times[i].push(await run(engine, "layout_speed.page.js"));
    }
  }
  const rows = times.map((runs, i) => [i ? "Chromium" : "Skiff", median(runs.map((r) => r.first)).toFixed(1), median(runs.map((r) => r.loop)).toFixed(1)]);
  printTable([["Median of 7", "First layout ms", "500 writes and reads ms"], ...rows]);
}

await (values.speed ? printSpeed() : printAgreement());
for (const engine of engines) engine.close();
server.close();
