// Runs the pages of tests/web on each engine. Chromium passing them shows that they expect the right thing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startMcp } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { engines } from "../support/skiff.js";
import { webFolder, webPages } from "../../scripts/web_pages.js";

function runsOn(engine, page) {
  const only = /<meta name="engine" content="(\w+)"/.exec(readFileSync(join(webFolder, page), "utf8"));
  return !only || only[1] === engine;
}

async function resultsOf(browser, url) {
  try {
    await browser.text("goto", { url });
    const results = JSON.parse(await browser.text("evaluate", { script: "harness_results" }));
    return results.length ? results : [{ name: "has tests", error: "the page ran no test" }];
  } catch (error) {
    return [{ name: "runs", error: `${error.message}\n${browser.log().slice(-2000)}` }];
  }
}

for (const { engine, skip } of engines) {
  test(`pages on ${engine}`, { skip }, async (t) => {
    const server = await startServer();
    t.after(() => server.close());
    const browser = await startMcp({ engine });
    t.after(() => browser.close());
    for (const page of webPages(process.env.SKIFF_TEST_PAGES).filter((each) => runsOn(engine, each))) {
      for (const { name, error } of await resultsOf(browser, server.url(`/${page}`)))
        await t.test(`${engine}: ${page}: ${name}`, () => assert.ok(error === null, error));
    }
  });
}
