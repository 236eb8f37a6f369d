// What a CDP client sees of Skiff's own network settings, which Chromium does not have.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { CdpSocket } from "../../support/cdp_socket.js";
import { startServe } from "../../support/serve.js";
import { startServer } from "../../support/server.js";
import { echoSocket } from "../../support/web_socket.js";
import { base64, fetched } from "./network_helpers.js";

const robots = "User-agent: *\nContent-Signal: search=yes, AI-Train=no\nDisallow: /echo\n";
const server = await startServer({ routes: { "/": "<!doctype html>", "/robots.txt": (request, response) => response.end(robots), "/socket": echoSocket() } });
after(() => server.close());

/** The socket of a page of a new server, showing the site's first page. */
async function openPage(t, ...args) {
  const browser = await startServe({ args });
  t.after(() => browser.close());
  const [target] = await (await fetch(`${browser.origin}/json/list`)).json();
  const page = await CdpSocket.connect(target.webSocketDebuggerUrl);
  await Promise.all([page.call("Page.enable"), page.call("Network.enable")]);
  await Promise.all([page.next("Page.loadEventFired"), page.call("Page.navigate", { url: server.url("/") })]);
  page.value = async (expression) => (await page.call("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true })).result.value;
  return page;
}

test("a session may choose to obey robots.txt, and then reads its signals", async (t) => {
  const page = await openPage(t);
  assert.deepEqual(await page.call("LP.getContentSignal"), { available: false, contentSignals: [] });
  await page.call("LP.configureCDP", { obeyRobots: true, httpVersion: "1.1" });
  const contentSignals = [{ name: "search", value: "yes" }, { name: "ai-train", value: "no" }];
  assert.deepEqual(await page.call("LP.getContentSignal"), { available: true, contentSignals });
  const refused = await page.call("Page.navigate", { url: server.url("/echo") });
  assert.equal(refused.errorText, "net::ERR_BLOCKED_BY_CLIENT");
  assert.match(refused.cause, /^RobotsBlocked: /);
  for (const params of [{ httpVersion: "3" }, { obeyRobots: "yes" }])
    assert.equal((await page.send("LP.configureCDP", params)).error.message, "InvalidParams");
});

test("the disk cache can be seen, passed by and cleared", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "skiff-test-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const page = await openPage(t, "--http-cache-dir", folder);
  async function comesFromCache() {
    const [{ response }] = await Promise.all([page.next("Network.responseReceived"), page.value(fetched("/respond?header=Cache-Control:max-age=600"))]);
    return response.fromDiskCache;
  }
  assert.deepEqual([await comesFromCache(), await comesFromCache()], [false, true]);
  await page.call("Network.setCacheDisabled", { cacheDisabled: true });
  assert.equal(await comesFromCache(), false);
  await page.call("LP.configureCDP", { disableSetCacheDisabled: true });
  assert.equal(await comesFromCache(), true);
  await page.call("Network.clearBrowserCache");
  assert.equal(await comesFromCache(), false);
});

test("the user's headers and blocks outrank a client's", async (t) => {
  const page = await openPage(t, "--http-header", "X-Ship: Fram", "--block-urls", "*/respond*");
  await page.call("Network.setExtraHTTPHeaders", { headers: { "x-ship": "Maud" } });
  assert.equal(JSON.parse((await page.value(fetched("/echo")))[1]).headers["x-ship"], "Fram");
  await page.call("Fetch.enable");
  const [paused, outcome] = [page.next("Fetch.requestPaused"), page.value(fetched("/echo"))];
  const { requestId } = await paused;
  assert.match((await page.send("Fetch.continueRequest", { requestId, url: "data:,a" })).error.message, /http or https/);
  await page.call("Fetch.continueRequest", { requestId, url: server.url("/respond") });
  assert.equal(await outcome, "failed");
});

test("--ws-max-concurrent limits a tab's sockets", async (t) => {
  const page = await openPage(t, "--ws-max-concurrent", "2");
  const open = `new Promise((resolve) => Object.assign(new WebSocket("/socket"), { onopen: () => resolve("open"), onerror: () => resolve("error") }))`;
  assert.deepEqual([await page.value(open), await page.value(open), await page.value(open)], ["open", "open", "error"]);
});

test("a worker's requests and sockets are in its page's log", async (t) => {
  const page = await openPage(t);
  const source = `fetch("${server.url("/respond?body=Fram")}").then((answer) => answer.text()).then(() => new WebSocket("${server.url("/socket")}"))`;
  const sent = page.next("Network.requestWillBeSent", ({ type }) => type === "Fetch");
  const finished = page.next("Network.loadingFinished", ({ encodedDataLength }) => encodedDataLength === 4);
  await Promise.all([page.next("Network.webSocketFrameReceived"), page.value(`void new Worker(URL.createObjectURL(new Blob([atob("${base64(source)}")])))`)]);
  const { requestId } = await sent;
  assert.equal((await finished).requestId, requestId);
  assert.equal((await page.call("Network.getResponseBody", { requestId })).body, "Fram");
});

test("a request that its page has given up is no longer paused", async (t) => {
  const page = await openPage(t);
  await page.call("Fetch.enable");
  const [{ requestId }] = await Promise.all([page.next("Fetch.requestPaused"), page.value(`var stop = new AbortController(); void fetch("/echo", stop).catch(() => {})`)]);
  await page.value("stop.abort()");
  assert.equal((await page.send("Fetch.continueRequest", { requestId })).error.message, "Invalid InterceptionId.");
});
