// Which navigations give a tab a fresh process, and what outlasts the old one.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

import { CdpSocket } from "../../support/cdp_socket.js";
import { startServe } from "../../support/serve.js";
import { startServer } from "../../support/server.js";
import { childrenOf, eventually, isAlive } from "../cli/helpers.js";

const server = await startServer({
  routes: {
    "/": `<title>Page</title><script src=/resources/origins.js></script><a>Leave</a>
      <script>document.querySelector("a").href = CROSS_SITE_ORIGIN + "/landing"</script>`,
    "/landing": "<title>Landing</title><h1>Landed</h1>",
  },
});
after(() => server.close());
const [home, sameSite, crossSite] = [server.url("/"), `${server.otherOrigin}/`, `${server.crossSiteOrigin}/landing`];

async function startSkiff(t) {
  const skiff = await startServe();
  t.after(skiff.close);
  return { ...skiff, processes: () => childrenOf(skiff.pid).flatMap(childrenOf) };
}

async function startTab(t) {
  const skiff = await startSkiff(t);
  const socket = await CdpSocket.connect(skiff.wsUrl);
  t.after(() => socket.close());
  const { targetInfos: others } = await socket.call("Target.getTargets");
  const { targetId } = await socket.call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await socket.call("Target.attachToTarget", { targetId, flatten: true });
  const call = (method, params) => socket.call(method, params, sessionId);
  const evaluate = async (expression) => (await call("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  const { processes } = skiff;
  async function go(url) {
    await call("Page.navigate", { url });
    await call("LP.wait", { state: "load", timeout: 30_000 });
  }
  await call("Page.enable");
  for (const other of others) await socket.call("Target.closeTarget", { targetId: other.targetId });
  await eventually(() => processes().length === 1, "the end of the other tabs");
  return { socket, targetId, call, evaluate, go, processes };
}

test("only a change of site brings a fresh process, and the old one ends", async (t) => {
  const { go, evaluate, processes } = await startTab(t);
  const blank = processes();
  for (const url of [home, sameSite, `${server.crossSiteOrigin}/redirect?to=${home}`]) await go(url);
  assert.deepEqual(processes(), blank);
  await go(server.url(`/redirect?to=${crossSite}`));
  await eventually(() => !isAlive(blank[0]), "the end of the old process");
  assert.equal(processes().length, 1);
  assert.equal(await evaluate("document.title"), "Landing");
});

test("a page stays with the popup that can reach it", async (t) => {
  const { go, evaluate, processes } = await startTab(t);
  await go(home);
  const before = processes();
  await evaluate("void open('/landing')");
  await go(crossSite);
  assert.deepEqual(processes(), before);
});

test("a trace covers both sites, and the next change of site moves again", async (t) => {
  const { call, go, processes } = await startTab(t);
  await go(home);
  const before = processes();
  await call("Tracing.start");
  await go(crossSite);
  assert.deepEqual(processes(), before);
  await call("Tracing.end");
  await go(home);
  await eventually(() => !isAlive(before[0]), "the end of the old process");
});

test("waits, the window's size, the clock, ids and a prepared answer carry on", async (t) => {
  const { socket, targetId, call, go, evaluate } = await startTab(t);
  const contexts = [];
  const requests = [];
  socket.on("message", ({ method, params }) => {
    if (method === "Runtime.executionContextCreated") contexts.push(params.context.id);
    if (method === "Network.requestWillBeSent") requests.push(params.requestId);
  });
  for (const domain of ["Runtime", "Network"]) await call(`${domain}.enable`);
  await go(home);
  const { windowId } = await socket.call("Browser.getWindowForTarget", { targetId });
  await socket.call("Browser.setContentsSize", { windowId, width: 700, height: 500 });
  await evaluate("setTimeout(() => (self.isLate = true), 36e5)");
  await call("LP.wait", { script: "self.isLate", timeout: 4e6, fastClock: true });
  const left = await evaluate("Date.now()");
  await call("LP.handleJavaScriptDialog", { accept: true, promptText: "Oban" });

  const waits = [call("LP.wait", { selector: "h1", timeout: 30_000 }), call("LP.waitForSelector", { selector: "h1", timeout: 30_000 })];
  await evaluate("document.querySelector('a').click()");
  const [{ met, backendNodeId }, found] = await Promise.all(waits);
  assert.deepEqual([met, backendNodeId], [true, found.backendNodeId]);
  assert.deepEqual(await evaluate(`[innerWidth, Date.now() >= ${left}, prompt()]`), [700, true, "Oban"]);
  await go(home);
  assert.deepEqual([contexts.length, new Set(contexts).size], [4, 4]);
  assert.deepEqual([requests.length, new Set(requests).size], [5, 5]);
});

test("commands that cross the move are each run once, in order", async (t) => {
  const { call, go, evaluate } = await startTab(t);
  await go(home);
  await evaluate("onpagehide = () => { for (const end = Date.now() + 100; Date.now() < end; ); }");
  await call("Page.navigate", { url: crossSite });
  const counts = await Promise.all([1, 2, 3].map(() => evaluate("location.pathname + (self.count = (self.count ?? 0) + 1)")));
  assert.deepEqual(counts, ["/landing1", "/landing2", "/landing3"]);
});

test("a request that outlives its page is finished, and then the old process ends", async (t) => {
  const { go, evaluate, processes } = await startTab(t);
  await go(home);
  const [old] = processes();
  await evaluate("onpagehide = () => navigator.sendBeacon('/redirect?status=307&to=/echo?goodbye')");
  await go(crossSite);
  await eventually(() => server.requests.some(({ url }) => url === "/echo?goodbye"), "the beacon");
  await eventually(() => !isAlive(old), "the end of the old process");
});

const drivers = {
  async Playwright(skiff) {
    const browser = await chromium.connectOverCDP(skiff.origin);
    const page = await browser.newPage();
    await page.addInitScript("self.isPrepared = true");
    await page.route("**/routed", (route) => route.fulfill({ body: "mine" }));
    return { browser, page, resize: (size) => page.setViewportSize(size) };
  },
  async Puppeteer(skiff) {
    const browser = await puppeteer.connect({ browserWSEndpoint: skiff.wsUrl });
    const page = await browser.newPage();
    await page.evaluateOnNewDocument("self.isPrepared = true");
    await page.setRequestInterception(true);
    page.on("request", (request) => (request.url().endsWith("/routed") ? request.respond({ body: "mine" }) : request.continue()));
    return { browser, page, resize: (size) => page.setViewport(size) };
  },
};

for (const [name, connect] of Object.entries(drivers))
  test(`${name} does not notice`, async (t) => {
    const skiff = await startSkiff(t);
    const { browser, page, resize } = await connect(skiff);
    await resize({ width: 640, height: 480 });
    await page.exposeFunction("double", (number) => 2 * number);
    await page.goto(home);
    const before = skiff.processes();
    const [response, heading] = await Promise.all([page.waitForNavigation(), page.waitForSelector("h1"), page.click("a")]);
    await eventually(() => !before.every(isAlive), "the end of the old process");
    assert.match(await response.text(), /Landed/);
    assert.equal(await heading.evaluate((element) => element.textContent), "Landed");
    const facts = "Promise.all([document.title, isPrepared, double(4), innerWidth, fetch('/routed').then((answer) => answer.text())])";
    assert.deepEqual(await page.evaluate(facts), ["Landing", true, 8, 640, "mine"]);
    await page.goBack();
    assert.deepEqual(await page.evaluate(facts), ["Page", true, 8, 640, "mine"]);
    assert.equal((await page.goForward()).url(), crossSite);
    await browser.close();
  });
