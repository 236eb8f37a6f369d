// One call of every tool, which each client makes in its own way, and what the answers must say.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";

import { startServer } from "../../support/server.js";
import { scratchFolder } from "../cli/helpers.js";

const page = `<title>Ferry</title><meta property="og:title" content="Crossings">
<h1 onmouseover="this.textContent = 'Hovered'">Færge ⛴</h1><a href="/next">Next</a>
<form><input id="port" name="port"><select id="deck"><option>Low<option>Top</select>
<input id="bike" type="checkbox" checked><input id="ticket" type="file"></form>
<button id="ask" onclick="document.title = prompt('Name?')">Ask</button><div style="height: 5000px"></div>
<script>document.cookie = "seat=12"; console.log("ready")</script>`;

export const server = await startServer({
  routes: {
    "/": page,
    "/next": "<title>Next</title>",
    "/brave/res/v1/web/search": JSON.stringify({ web: { results: [{ title: "Found", url: "https://ferry.test/" }] } }),
  },
});
after(() => server.close());

export const tourEnvironment = { LP_PORT: "Oslo", BRAVE_API_KEY: "mock", SKIFF_SEARCH_URL: server.origin };

export const script = `const page = new Page();
await page.goto("${server.url("/")}");
console.log("loaded");
return page.extract({ heading: "h1" });`;

/** Each is the tool, its positional arguments, its options and a pattern for the text. */
export const steps = [
  ["goto", [server.url("/")], { waitUntil: "load" }, /HTTP 200/],
  ["getUrl", [], {}, /^http:\/\/127\.0\.0\.1:\d+\/$/],
  ["markdown", [], { selector: "h1", strip: { ui: true } }, /^# Færge ⛴\s*$/],
  ["html", [], { selector: "a" }, /^<a href="\/next">Next<\/a>/],
  ["tree", [], { maxDepth: 3 }, /link 'Next'/],
  ["links", [], { limit: 1 }, /"text":"Next"/],
  ["nodeDetails", [1], {}, /"backendNodeId":1,"tagName"/],
  ["interactiveElements", [], {}, /"id":"port"/],
  ["findElement", [], { role: "button", name: "Ask" }, /"id":"ask"/],
  ["detectForms", [], {}, /"name":"port"/],
  ["structuredData", [], {}, /Crossings/],
  ["screenshot", [], { selector: "h1" }, /./],
  ["hover", ["h1"], {}, /Hovered/],
  ["fill", ["#port", "$LP_PORT"], {}, /Filled/],
  ["press", [null, "x"], {}, /Pressed/],
  ["selectOption", ["#deck", "Top"], {}, /Top/],
  ["setChecked", ["#bike", false], {}, /#bike/],
  ["upload", ["#ticket", ["ticket.txt"]], {}, /#ticket/],
  ["evaluate", ["[port.value, deck.value, bike.checked, ticket.files[0].name]"], {}, /^\["Oslox","Top",false,"ticket.txt"\]$/],
  ["click", ["#ask"], {}, /Name\?/],
  ["dialog", [true], { text: "Ada" }, /title: Ada/],
  ["scroll", [], { y: 300 }, /300/],
  ["waitForScript", ["scrollY === 300"], {}, /./],
  ["waitForSelector", ["#port"], { timeout: 30_000 }, /found/],
  ["waitForState", ["load"], {}, /load/],
  ["extract", [{ decks: ["option"] }], {}, /^\{"decks":\["Low","Top"\]\}$/],
  ["extract", ['{"link": "a"}'], {}, /^\{"link":"Next"\}$/],
  ["consoleLogs", [], {}, /ready/],
  ["pageStatus", [], {}, /"jsErrors":0/],
  ["getCookies", [], { all: true }, /seat=12/],
  ["getEnv", [], { name: "LP_PORT" }, /Oslo/],
  ["downloads", [], {}, /^\[\]$/],
  ["state", ["save", "state.json"], {}, /state\.json/],
  ["save", ["saved.js", "return 1;"], {}, /saved\.js/],
  ["click", ["a"], {}, /title: Next/],
  ["history", ["back"], {}, /Ferry/],
  ["tabs", ["open"], { url: server.url("/next") }, /Opened tab 2.*HTTP 200/],
  ["search", ["ferry"], {}, /\*\*Found\*\*/],
  ["session_new", [], { name: "other" }, /other/],
  ["session_list", [], {}, /"other"/],
  ["session_close", ["other"], {}, /other/],
];

/** The working folder of a tour. */
export function tourFolder() {
  const folder = scratchFolder();
  writeFileSync(join(folder, "ticket.txt"), "one way");
  return folder;
}

export function checkTour({ texts, tools }, folder) {
  assert.deepEqual(new Set(steps.map(([tool]) => tool)), new Set(tools));
  steps.forEach(([tool, , , pattern], index) => assert.match(texts[index], pattern, `${tool}: ${texts[index]}`));
  assert.match(readFileSync(join(folder, "state.json"), "utf8"), /"seat"/);
  assert.match(readFileSync(join(folder, "jar.json"), "utf8"), /"seat"/, "closing waits for the cookie jar");
}

/** Has Playwright and Puppeteer each read a page through `endpoint`, which must refuse a client without its token. */
export async function checkEndpoint(endpoint) {
  const [{ chromium }, puppeteer] = await Promise.all([import("playwright-core"), import("puppeteer-core")]);
  for (const browser of [
    await chromium.connectOverCDP(endpoint),
    await puppeteer.connect({ browserWSEndpoint: endpoint }),
  ]) {
    const tab = await browser.newPage();
    await tab.goto(server.url("/"));
    assert.equal(await tab.title(), "Ferry");
    await (browser.disconnect ?? browser.close).call(browser);
  }
  await assert.rejects(chromium.connectOverCDP(endpoint.split("?")[0]), /401/);
}
