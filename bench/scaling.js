// `./dev bench scaling`: what ten times the elements, or ten times the tabs, cost on the light engine.
import { listen } from "../scripts/static_server.js";
import { median, printTable } from "./report.js";
import { pssOf, startSkiff } from "./rpc.js";

const rounds = 5;

/** Five elements. @param {number} id */
const card = (id) => `<div class="card c${id % 7}"><h3>Part ${id}</h3><p>Sold by the metre, <a href="/parts/${id}">in stock</a> <button>Add</button></p></div>`;
const style = "<style>.card { padding: 4px } .card h3 { margin: 0 } .c3 p > a { color: red }</style>";
const server = await listen((request, response, { searchParams }) => {
  const cards = Array.from({ length: Number(searchParams.get("elements")) / 5 }, (_, id) => card(id));
  return response.setHeader("content-type", "text/html").end(`<!doctype html>${style}${cards.join("")}`);
});

/** @typedef {Awaited<ReturnType<typeof startSkiff>>["tool"]} Tool @typedef {Record<string, (tool: Tool, size: number) => Promise<unknown>>} Steps */

/** @type {Steps} */
const pageSteps = {
  parse: (tool, size) => tool("goto", { url: `${server.origin}/?elements=${size}`, timeout: 60_000 }),
  style: (tool) => tool("evaluate", { script: "getComputedStyle(document.body.lastChild).color" }),
  layout: (tool) => tool("evaluate", { script: "document.body.offsetHeight" }),
  tree: (tool) => tool("tree", { maxBytes: 0 }),
  markdown: (tool) => tool("markdown", { maxBytes: 0 }),
  extract: (tool) => tool("extract", { schema: JSON.stringify({ parts: [{ selector: ".card", fields: { name: "h3", link: { selector: "a", attr: "href" } } }] }) }),
};
/** @type {Steps} */
const tabSteps = {
  async tabs(tool, count) {
    for (let opened = 0; opened < count; opened += 1) await tool("tabs", { action: "open", url: `${server.origin}/?elements=100` });
  },
};

/** Each step's time and the memory that has been added by its end, in a fresh browser. @param {Steps} steps @param {number} size */
async function measure(steps, size) {
  const { tool, pid, close } = await startSkiff("light");
  // What is loaded on first use, such as fonts, is no part of the growth.
  for (const step of Object.values(pageSteps)) await step(tool, 5);
  const idle = pssOf(pid);
  const costs = [];
  for (const step of Object.values(steps)) {
    const start = performance.now();
    await step(tool, size);
    costs.push([performance.now() - start, pssOf(pid) - idle]);
  }
  close();
  return costs;
}

/** @param {Steps} steps @param {number} size */
async function compare(steps, size) {
  /** @type {number[][][][]} by round, size, step and column */
  const runs = [];
  while (runs.length < rounds) runs.push([await measure(steps, size), await measure(steps, 10 * size)]);
  return Object.keys(steps).map((name, step) => [
    `${name}, ${size} and ${10 * size}`,
    ...[0, 1].flatMap((column) => {
      const [small, large] = [0, 1].map((which) => median(runs.map((run) => run[which][step][column])));
      return [small.toFixed(1), large.toFixed(1), (large / small).toFixed(1)];
    }),
  ]);
}

printTable([[`Median of ${rounds}`, "ms", "ms", "Growth", "MiB", "MiB", "Growth"], ...(await compare(pageSteps, 10_000)), ...(await compare(tabSteps, 10))]);
server.close();
