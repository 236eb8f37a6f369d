// `./dev bench tree [--each]`: the size of the whole tree beside Playwright's AI aria snapshot, both from Chromium.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { chromium } from "playwright-core";

import { chromiumPath } from "../scripts/project.js";
import { savedPages, serveSavedPages } from "../scripts/saved_pages.js";
import { median, printTable, sum } from "./report.js";
import { startSkiff } from "./rpc.js";

const { values } = parseArgs({ options: { each: { type: "boolean" } } });
if (!chromiumPath) throw new Error("chromium is not on PATH");
const markControls = readFileSync(new URL("mark_controls.page.js", import.meta.url), "utf8");
const server = await serveSavedPages();
const skiff = await startSkiff("chromium");
const browser = await chromium.launch({ executablePath: chromiumPath });
const tab = await browser.newPage({ viewport: { width: 1920, height: 1080 } });

/** @param {string} page */
async function measure(page) {
  const url = `${server.origin}/${page}`;
  await Promise.all([tab.goto(url), skiff.tool("goto", { url })]);
  const controls = Number(await skiff.tool("evaluate", { script: markControls }));
  const tree = await skiff.tool("tree", { maxBytes: 0 });
  const listedIds = new Set(Array.from(tree.matchAll(/^ *(\d+) \[i/gm), (match) => Number(match[1])));
  /** @type {{backendNodeId: number, class?: string}[]} */
  const elements = JSON.parse(await skiff.tool("interactiveElements"));
  const listed = elements.filter(
    (element) => element.class?.includes("bench-control") && listedIds.has(element.backendNodeId),
  ).length;
  const peerBytes = Buffer.byteLength(await tab.ariaSnapshot({ mode: "ai" }));
  return { page, bytes: Buffer.byteLength(tree), peerBytes, controls, listed };
}

/** @type {Awaited<ReturnType<typeof measure>>[]} */
const results = [];
for (const page of savedPages) {
  try {
    results.push(await measure(page));
  } catch (error) {
    console.log(`${page} failed, and is left out: ${error}`);
    process.exitCode = 1;
  }
}
await browser.close();
skiff.close();
server.close();

/** @param {string} title @param {typeof results} some */
function row(title, some) {
  const total = (/** @type {"bytes" | "peerBytes" | "controls" | "listed"} */ key) =>
    sum(some.map((result) => result[key]));
  return [
    title,
    total("bytes"),
    total("peerBytes"),
    (total("bytes") / total("peerBytes")).toFixed(3),
    total("controls"),
    total("listed"),
  ];
}

printTable([
  ["Pages", "Skiff bytes", "Playwright bytes", "Ratio", "Visible controls", "In the tree"],
  ...(values.each ? results.map((result) => row(result.page, [result])) : []),
  row(`All ${results.length}`, results),
]);
const ratios = results.map(({ bytes, peerBytes }) => bytes / peerBytes);
console.log(
  `The median page's ratio is ${median(ratios).toFixed(3)}; ${ratios.filter((ratio) => ratio <= 0.5).length} pages are at half or less.`,
);
