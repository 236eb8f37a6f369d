// A tab that goes to another site gets a fresh process. Clients must hear what they hear from Chromium.
import { differential } from "../../support/differential.js";

const compare = differential();
const elsewhere = (page, url) => url.replace(page.server.origin, page.server.crossSiteOrigin);

/** Resolves once the navigation that `start` begins has loaded. */
async function follow(page, start) {
  await Promise.all([page.next("Page.frameStoppedLoading", ({ frameId }) => frameId === page.targetId), start()]);
}

async function openAndRest(page, url) {
  await page.setUp("Page.enable");
  const stopped = page.next("Page.frameNavigated", ({ frame }) => frame.url !== "about:blank").then(() => page.evaluate(
    "new Promise((resolve) => (document.readyState === 'complete' ? setTimeout(resolve) : addEventListener('load', () => setTimeout(resolve))))"));
  await page.open(url);
  await stopped;
}

compare("events come in their order, once each, under the same frame and loader", async (page) => {
  await openAndRest(page, "<iframe srcdoc=inner></iframe>");
  for (const domain of ["Runtime", "Network"]) await page.setUp(`${domain}.enable`);
  await page.setUp("Page.setLifecycleEventsEnabled", { enabled: true });
  const isDocument = ({ type, loaderId, requestId }) => type === "Document" && { loaderId, requestId };
  page.watch("Network.requestWillBeSent", isDocument);
  page.watch("Network.responseReceived", isDocument);
  page.watch("Page.frameNavigated", ({ frame: { id, loaderId, url } }) => ({ id, loaderId, url }));
  page.watch("Page.lifecycleEvent", ({ name, frameId, loaderId }) => /^(init|DOMContentLoaded|load)$/.test(name) && { name, frameId, loaderId });
  page.watch("Runtime.executionContextCreated", ({ context: { origin, auxData } }) => ({ origin, auxData }));
  page.watch("Runtime.consoleAPICalled", ({ args }) => args[0].value);
  for (const event of ["Page.frameStartedLoading", "Page.loadEventFired", "Page.frameStoppedLoading", "Inspector.targetCrashed"]) page.watch(event);
  const target = elsewhere(page, page.serve("<script>console.log('arrived')</script>"));
  await follow(page, () => page.setUp("Page.navigate", { url: page.server.url(`/redirect?to=${target}#part`) }));
  await page.effect("[location.hash, history.length]");
});

compare("every session's settings, scripts and bindings carry on", async (page) => {
  await openAndRest(page, "First");
  const { sessionId: second } = await page.setUp("Target.attachToTarget", { targetId: page.targetId, flatten: true }, null);
  await page.setUp("Runtime.enable", {}, second);
  await page.setUp("Runtime.addBinding", { name: "report" }, second);
  const add = (source, more) => page.setUp("Page.addScriptToEvaluateOnNewDocument", { source, ...more });
  const dropped = await add("self.dropped = true");
  await add("self.runs = (self.runs ?? 0) + 1", { runImmediately: true });
  const later = await add("self.later = true");
  await page.setUp("Page.removeScriptToEvaluateOnNewDocument", dropped);
  await page.setUp("Emulation.setDeviceMetricsOverride", { width: 500, height: 400, deviceScaleFactor: 2, mobile: false });
  await page.setUp("Emulation.setTimezoneOverride", { timezoneId: "Asia/Tokyo" });
  await page.socket.send("Emulation.setDeviceMetricsOverride", { width: -1, height: -1, deviceScaleFactor: 1, mobile: false }, page.sessionId);
  await page.setUp("Emulation.setUserAgentOverride", { userAgent: "Ferry" });
  page.watch("Runtime.bindingCalled", ({ payload }, session) => ({ payload, isSecond: session === second }));
  const facts = "[self.dropped, self.runs, self.later, innerWidth, devicePixelRatio, new Date(0).getHours(), navigator.userAgent]";

  await openAndRest(page, elsewhere(page, page.serve("<script>report('second')</script>")));
  await page.effect(facts);
  await page.call("Page.removeScriptToEvaluateOnNewDocument", later);
  await openAndRest(page, "<script>report('third')</script>");
  await page.effect(facts);
});

compare("history, its states and session storage carry on, back and forward", async (page) => {
  await openAndRest(page, "<title>One</title>");
  await page.evaluate("history.pushState({ step: 2 }, '', '?pushed'); sessionStorage.port = 'Oban'; onpagehide = () => (sessionStorage.left = 'yes')");
  const second = elsewhere(page, page.serve("<title>Two</title>"));
  await follow(page, () => page.setUp("Runtime.evaluate", { expression: `location = "${second}"`, userGesture: true }));
  const facts = "[document.title, location.search, history.state, history.length, { ...sessionStorage }.port, sessionStorage.left, performance.getEntriesByType('navigation')[0].type]";
  await page.effect(facts);
  await page.effect("document.referrer");
  const show = ({ currentIndex, entries }) => ({ currentIndex, entries: entries.slice(1).map(({ id, url, title }) => ({ id, url, title })) });
  const { entries } = await page.call("Page.getNavigationHistory", {}, { show });
  await follow(page, () => page.setUp("Runtime.evaluate", { expression: "history.back()" }));
  await page.effect(facts);
  await follow(page, () => page.setUp("Page.navigateToHistoryEntry", { entryId: entries.at(-1).id }));
  await page.effect(facts);
  await page.call("Page.getNavigationHistory", {}, { show: (history) => show(history).entries.map(({ id }) => ({ id })) });
});

compare("a form's post is sent once, and its request and response can be read", async (page) => {
  const action = `${page.server.crossSiteOrigin}/echo?type=text/plain`;
  await openAndRest(page, `<form method=post action="${action}"><input name=fare value=12></form>`);
  await page.setUp("Network.enable");
  page.server.requests.length = 0;
  const sent = page.next("Network.requestWillBeSent", ({ type }) => type === "Document");
  await follow(page, () => page.setUp("Runtime.evaluate", { expression: "document.forms[0].submit()" }));
  const { requestId } = await sent;
  await page.call("Network.getResponseBody", { requestId }, { show: ({ body }) => JSON.parse(body).body });
  await page.effect("JSON.parse(document.body.textContent).method");
  page.note(page.server.requests.filter(({ url }) => url.startsWith("/echo")).length);
});

compare("what is no page leaves the old one in place, and a page with no type is shown", async (page) => {
  await openAndRest(page, "<script>self.kept = true</script>");
  const untyped = (body) => elsewhere(page, page.serve((request, response) => response.end(body)));
  await page.setUp("Browser.setDownloadBehavior", { behavior: "deny", browserContextId: page.browserContextId }, null);
  for (const url of [`${page.server.crossSiteOrigin}/respond?status=204`, untyped("\0\u0001binary")]) {
    await page.setUp("Page.navigate", { url });
    await page.effect("self.kept");
  }
  await openAndRest(page, untyped(`<html><p>${"long ".repeat(5000)}`));
  await page.effect("[self.kept, document.contentType, document.body.textContent.length]");
});

compare("a script that still awaits a promise fails, and does not run again", async (page) => {
  await openAndRest(page, "First");
  const url = elsewhere(page, page.serve("Second"));
  const expression = `self.hasRun = true; location = "${url}"; new Promise(() => {})`;
  await follow(page, () => page.call("Runtime.evaluate", { expression, awaitPromise: true }));
  await page.effect("[self.hasRun, document.body.textContent]");
});
