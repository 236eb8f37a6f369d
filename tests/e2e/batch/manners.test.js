// A turn at a host ends only after the server has seen its request, so no load on the machine shortens a gap.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { engines, runSkiff } from "../../support/skiff.js";
import { closedPort } from "../cli/helpers.js";
import { assertGaps, batch, redirectTo, startSite } from "./helpers.js";

const failing = (times, status, headers) => (response, { count }) => response.writeHead(count <= times ? status : 200, headers).end("<p>Page");

describe("manners", { concurrency: 3 }, () => {
  test("by default a host gets one page a second", async (context) => {
    const site = await startSite(context, { "*": "<p>Page" });
    assert.equal((await runSkiff(["batch", site.url("/1"), site.url("/2")])).code, 0);
    assert.deepEqual(site.visits.map(({ path }) => path), ["/robots.txt", "/1", "/2"]);
    assertGaps(site.pageVisits(), 1000);
  });

  for (const { engine, skip } of engines)
    test(`${engine}: robots.txt and the gap hold across redirects`, { skip }, async (context) => {
      const routes = { "/robots.txt": "User-agent: Skiff\nDisallow: /private", "*": "<p>Page", "/busy": failing(1, 429, { "retry-after": "1" }) };
      const site = await startSite(context, routes);
      Object.assign(routes, { "/go": redirectTo(site.url("/hop", "end")), "/hop": redirectTo("/page"), "/sneak": redirectTo(site.url("/private", "end")) });
      const urls = [site.url("/go", "a"), site.url("/go", "b"), site.url("/sneak", "c"), site.url("/busy", "d")];
      const records = await batch([...urls, "--host-delay", "100", "--host-concurrency", "1", "--engine", engine]);
      assert.deepEqual(records.map(({ final_url: url, error }) => error?.kind ?? url), [site.url("/page", "end"), site.url("/page", "end"), "RobotsBlocked", urls[3]]);
      assert.equal(site.pageVisits("end").length, 4);
      assertGaps(site.pageVisits("end"), 100);
      assertGaps(site.pageVisits("d"), 1000);
    });

  test("Crawl-delay lengthens the gap and leaves one lane", async (context) => {
    const site = await startSite(context, { "/robots.txt": "User-agent: other\nCrawl-delay: 900\n\nUser-agent: *\nCrawl-delay: 0.2", "*": "<p>Page" });
    await batch(["/1", "/2", "/3", "/4"].map((path) => site.url(path)));
    assertGaps(site.pageVisits(), 200);
  });

  test("Retry-After as a date pauses the whole host", async (context) => {
    const headers = { date: "Sat, 01 Mar 2031 10:00:00 GMT", "retry-after": "Sat, 01 Mar 2031 10:00:01 GMT" };
    const site = await startSite(context, { "/busy": failing(1, 503, headers), "*": "<p>Page" });
    const records = await batch([site.url("/busy"), site.url("/other"), "--host-concurrency", "1"]);
    assert.deepEqual(records.map(({ attempts, error }) => [attempts, error]), [[2, null], [1, null]]);
    assertGaps(site.pageVisits().slice(0, 2), 1000);
  });

  test("what may pass is retried, later each time, and the rest is not", async (context) => {
    const site = await startSite(context, {
      "/robots.txt": (response, { host, count }) => response.writeHead(host === "shy.localhost" && count === 1 ? 500 : 404).end(),
      "/down": failing(9, 500),
      "/gone": failing(9, 404),
      "/cut": (response, { count }) => response.writeHead(200, { "content-length": 7 }).write(count > 1 ? "<p>Page" : "<p>", () => count > 1 ? response.end() : response.destroy()),
      "/file": (response) => response.writeHead(200, { "content-disposition": "attachment" }).end("bytes"),
      "*": "<p>Page",
    });
    const urls = [site.url("/down", "down"), site.url("/gone"), site.url("/cut"), site.url("/file"), site.url("/", "shy"), `http://127.0.0.1:${await closedPort()}/`];
    const records = await batch([...urls, "--retry-delay", "100"]);
    assert.deepEqual(records.map(({ error, attempts, http_status: status }) => [error?.kind, attempts, status]), [
      ["HttpError", 3, 500], ["HttpError", 1, 404], [undefined, 2, 200], ["NotAPage", 1, null], [undefined, 2, 200], ["CouldntConnect", 3, null],
    ]);
    assert.deepEqual([records[1].error.message, records[1].content], ["HTTP 404 Not Found", null]);
    // These are times of day, which a clock that is being corrected stretches a little.
    assertGaps(site.pageVisits("down"), 90);
    assertGaps(site.pageVisits("down").slice(1), 190);
  });

  test("batches that share a keeper of turns keep the limits together, and outlive a dead one", async (context) => {
    const site = await startSite(context, { "*": "<p>Page", "/0/0": failing(1, 429, { "retry-after": "1" }) });
    const env = { ...plainEnvironment, SKIFF_BINARY: skiffPath, PYTHONPATH: join(root, "clients/python"), PYTHONDONTWRITEBYTECODE: "1" };
    const { stdout } = await promisify(execFile)(process.env.SKIFF_TEST_PYTHON, [join(import.meta.dirname, "shared_turns.py"), site.url("")], { env, timeout: 60_000 });
    const blocks = [0, 1, 2].map((block) => [0, 1, 2].map((page) => site.url(`/${block}/${page}`)));
    assert.deepEqual(JSON.parse(stdout), blocks);
    const visits = site.pageVisits();
    assertGaps(visits, 50);
    assertGaps(visits.slice(visits.findIndex(({ path }) => path === "/0/0")).slice(0, 2), 1000);
  });
});
