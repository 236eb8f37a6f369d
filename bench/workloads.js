// What the browsers are asked to do. Each workload gives the data that it read, which must be the same from all.
import puppeteer from "puppeteer-core";

import products from "../examples/shop/products.json" with { type: "json" };
import { isLoopbackOnly } from "../scripts/project.js";
import { articleWords, compareWords, markdownWords, savedPages, serveSavedPages } from "../scripts/saved_pages.js";
import { connectCdp } from "./rpc.js";

/**
 * @typedef {import("./trial.js").Trial} Trial
 * @typedef {object} Workload
 * @property {string} name
 * @property {string} title
 * @property {(trial: Trial, site: string) => Promise<unknown>} run
 * @property {(trial: Trial, site: string) => Promise<unknown>} [baseline] its time and CPU are taken off
 * @property {number} [moreRounds] a factor, for one that is short
 * @property {string | false} [skip] why it cannot run here
 */

/** @param {number} count */
const range = (count) => Array.from({ length: count }, (_, index) => index);
/** @param {string} selector */
const until = (selector) =>
  `new Promise(function check(done) { document.querySelector("${selector}") ? done(true) : setTimeout(check, 1, done); })`;
const readProduct = `["#name", "#price", "#reviews li", "#related a"].map((selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent))`;

/** @type {Workload["run"]} */
async function contextPerPage(trial, site) {
  const browser = await puppeteer.connect({ browserWSEndpoint: await trial.cdp() });
  const read = [];
  for (const id of range(100)) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.goto(`${site}/product.html?${id}`);
    await page.waitForSelector("#price");
    read.push(await page.evaluate(readProduct));
    await page.close();
    await context.close();
  }
  await browser.disconnect();
  return read;
}

/** @type {Workload["run"]} */
async function crawl(trial, site) {
  const endpoint = await trial.cdp();
  const queue = range(1000);
  /** @type {unknown[]} */
  const read = [];
  async function work() {
    const { rpc, close } = await connectCdp(endpoint);
    const context = await rpc.call("Target.createBrowserContext");
    const { targetId } = await rpc.call("Target.createTarget", { url: "about:blank", ...context });
    const session = await rpc.call("Target.attachToTarget", { targetId, flatten: true });
    await rpc.call("Page.enable", {}, session);
    for (let id; (id = queue.pop()) !== undefined; ) {
      await Promise.all([rpc.next("Page.loadEventFired"), rpc.call("Page.navigate", { url: `${site}/product.html?${id}` }, session)]);
      const expression = `${until("#price")}.then(() => ${readProduct})`;
      read[id] = (await rpc.call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }, session)).result.value;
    }
    close();
  }
  await Promise.all(range(25).map(work));
  return read;
}

/** @type {Workload["run"]} */
async function agentEpisodes(trial, site) {
  const tool = await trial.mcp();
  const read = [];
  for (const id of range(10)) {
    await tool("goto", { url: `${site}/search.html?${id}` });
    const tree = await tool("tree");
    await tool("fill", { selector: "#number", value: String(id) });
    await tool("click", { selector: "#search" });
    await tool("waitForSelector", { selector: ".result" });
    read.push([tree.includes("Search"), JSON.parse(await tool("extract", { schema: '{"name": ".result"}' }))]);
  }
  return read;
}

/** @param {number} visits @returns {Workload["run"]} */
const visitApp = (visits) => async (trial, site) => {
  const tool = await trial.mcp();
  const read = [];
  for (const visit of range(visits)) {
    await tool("goto", { url: `${site}/app.html?${visit}` });
    const script = `${until("#add")}.then(() => ${until(".opblock")})
      .then(() => (document.getElementById("add").click(), ${until("#stock tr")}))
      .then(() => [".opblock", "#stock tr"].map((selector) => document.querySelectorAll(selector).length).join())`;
    read.push((await tool("evaluate", { script })).replaceAll('"', ""));
  }
  return read;
};

/** @type {Workload["run"]} */
async function readSavedPages(trial) {
  const server = await serveSavedPages();
  const tool = await trial.mcp();
  /** @type {string[]} */
  const texts = [];
  try {
    for (const page of savedPages) texts.push(await tool("markdown", { url: `${server.origin}/${page}`, maxBytes: 10_000_000 }));
  } finally {
    server.close();
  }
  // No two write the same markdown, so each must hold most of the page's article. This runs after the clock has stopped.
  return () => savedPages.filter((page, index) => compareWords(markdownWords(texts[index]), articleWords(page)).recall < 0.5);
}

/** @type {Workload["run"]} */
async function fetchOnce(trial, site) {
  const page = (await trial.fetch(`${site}/shop/index.html`)).replaceAll("\\", "");
  return products.map(({ name, price }) => page.includes(name) && page.includes(price.toFixed(2)));
}

/** @type {Workload[]} */
export const workloads = [
  { name: "puppeteer", title: "Puppeteer, 100 contexts", run: contextPerPage },
  { name: "crawl", title: "Crawl 1,000 pages", run: crawl },
  { name: "agent", title: "10 agent episodes", run: agentEpisodes },
  { name: "react", title: "React app, second load", run: visitApp(2), baseline: visitApp(1), moreRounds: 2 },
  {
    name: "markdown",
    title: "65 real pages to markdown",
    run: readSavedPages,
    skip: (savedPages.length === 0 && "../shared is absent") || (!isLoopbackOnly && "there is no loopback-only network namespace"),
  },
  { name: "fetch", title: "One-shot fetch", run: fetchOnce, moreRounds: 5 },
];
