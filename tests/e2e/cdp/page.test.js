// The Page domain, against Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";

import { CdpSocket } from "../../support/cdp_socket.js";
import { differential } from "../../support/differential.js";
import { startServe } from "../../support/serve.js";

const file = (type, body) => (request, response) => response.writeHead(200, { "content-type": type }).end(body);
const compare = differential({
  routes: {
    "/plain": "<!doctype html><title>Plain</title><p>Text",
    "/hang-up": (request) => request.socket.destroy(),
    "/app.js": file("text/javascript", "let first = 1;\nvar second;\nlet third = 3;"),
    "/app.css": file("text/css", "p { color: red }"),
    "/app.json": file("application/manifest+json", '{"name": "Harbour", "start_url": "/dock/", "display": "standalone"}'),
  },
});

const milestones = ["commit", "init", "DOMContentLoaded", "load"];
const loadEvents = [
  ...["frameAttached", "frameDetached", "frameRequestedNavigation", "frameStartedNavigating", "frameStartedLoading", "frameNavigated"],
  ...["navigatedWithinDocument", "domContentEventFired", "loadEventFired", "frameStoppedLoading"],
];
// `stack` is where script made a frame.
const omit = ["stack"];
// Skiff adds to a failure its `cause`, in words.
const withoutCause = { omit: ["cause"] };

/** Transcribes the reply as it arrives, since its place among the events counts. */
async function navigate(page, url) {
  const note = ({ id, method, result }) => id && method === "Page.navigate" && page.note(result);
  page.socket.on("message", note);
  await page.setUp("Page.navigate", { url });
  page.socket.off("message", note);
}

/** Gives `load(action)`, which waits until the main frame has stopped loading. */
async function start(page, events = loadEvents) {
  const load = (action) => Promise.all([page.next("Page.frameStoppedLoading", ({ frameId }) => frameId === page.targetId), action()]);
  let isStarted = false;
  const started = page.next("Page.frameNavigated", ({ frame }) => (isStarted = frame.url !== "about:blank"));
  await Promise.all([started, page.next("Page.frameStoppedLoading", () => isStarted), page.open(page.server.url("/plain"))]);
  for (const event of events) page.watch(`Page.${event}`);
  return load;
}

async function watchContexts(page) {
  await page.setUp("Runtime.enable");
  page.watch("Runtime.executionContextCreated", ({ context: { name, origin, auxData } }) => ({ name, origin, auxData }));
  page.watch("Runtime.executionContextDestroyed", () => ({}));
}

async function watchLifecycle(page) {
  page.watch("Page.lifecycleEvent", (event) => milestones.includes(event.name) && event);
  await page.call("Page.setLifecycleEventsEnabled", { enabled: true });
}

compare("a navigation's events come in order", async (page) => {
  const load = await start(page);
  await watchLifecycle(page);
  await watchContexts(page);
  await page.call("Page.addScriptToEvaluateOnNewDocument", { source: "", worldName: "tools" });
  const idle = page.next("Page.lifecycleEvent", ({ name }) => name === "networkIdle");
  await load(() => navigate(page, page.server.url("/redirect?to=/plain?2")));
  page.note((await idle).name);
  await page.call("Page.getFrameTree");
});

compare("reloads, scripts, links and forms navigate", async (page) => {
  const load = await start(page);
  await load(() => page.call("Page.reload"));
  await load(() => page.call("Page.reload", { ignoreCache: true }));
  await page.call("Page.reload", { loaderId: "stale" });
  const click = (markup) => `document.body.innerHTML = '${markup}'; document.querySelector("a, button").click()`;
  for (const script of ["location.reload()", "location.href = '/plain?2'", click('<a href="/plain?3">Go</a>'), click('<form method="post"><button>')]) {
    await load(() => page.evaluate(script));
  }
  await page.call("Page.getNavigationHistory");
});

compare("a script sent after a reload or a history move runs in the new document", async (page) => {
  await page.setUp("Page.enable");
  async function move(method, params) {
    await page.evaluate("window.isOld = true");
    const loaded = page.next("Page.loadEventFired");
    await page.setUp(method, params);
    await page.effect("[window.isOld, location.search].join()");
    await loaded;
  }
  await page.open("<p>Start");
  const origin = await page.evaluate("location.origin");
  for (const body of ["first", "second"]) await move("Page.navigate", { url: `${origin}/slow?ms=100&header=Cache-Control:no-store&body=${body}` });
  await move("Page.reload");
  const { entries } = await page.setUp("Page.getNavigationHistory");
  await move("Page.navigateToHistoryEntry", { entryId: entries.at(-2).id });
});

compare("navigations that fail or are stopped", async (page) => {
  const load = await start(page);
  await page.call("Page.navigate", { url: "nowhere" });
  await page.call("Page.navigate", { url: page.server.url("/plain"), frameId: "none" });
  await page.call("Page.navigate", { url: page.server.url("/plain"), referrerPolicy: "never" });
  await load(() => navigate(page, page.server.url("/respond?status=204")));
  await load(async () => {
    const asked = Promise.withResolvers();
    const navigating = navigate(page, page.serve(asked.resolve));
    await asked.promise;
    await Promise.all([navigating, page.setUp("Page.stopLoading")]);
  });
  await page.effect("location.pathname");
  await load(() => navigate(page, page.server.url("/hang-up")));
}, withoutCause);

compare("a navigation's referrer", async (page) => {
  const load = await start(page, []);
  await load(() => page.call("Page.navigate", { url: page.server.url("/plain?2"), referrer: "http://harbour.test/a", referrerPolicy: "unsafeUrl" }));
  await page.effect("document.referrer");
});

compare("moves within a document, and through history", async (page) => {
  const load = await start(page);
  await load(() => page.setUp("Page.navigate", { url: page.server.url("/plain#a") }));
  for (const script of ["location.hash = 'b'", "history.pushState(1, '', '/plain?c')", "history.back()"]) await load(() => page.evaluate(script));
  await load(() => page.setUp("Page.navigate", { url: page.server.url("/plain?other") }));
  const { entries } = await page.call("Page.getNavigationHistory");
  await load(() => page.call("Page.navigateToHistoryEntry", { entryId: entries[1].id }));
  await page.call("Page.navigateToHistoryEntry", { entryId: 9999 });
  await page.call("Page.resetNavigationHistory");
  await page.call("Page.getNavigationHistory", {}, { show: ({ currentIndex, entries: left }) => [currentIndex, left.map(({ url }) => url)] });
  await page.effect("history.length");
});

compare(
  "frames come, move and go",
  async (page) => {
    const load = await start(page);
    await watchLifecycle(page);
    await watchContexts(page);
    const add = (properties) => `new Promise((onload) => document.body.append(Object.assign(document.createElement("iframe"), ${properties}, { onload })))`;
    const loadFrame = (script) => Promise.all([page.next("Page.frameStoppedLoading"), page.evaluate(`void ${script}`)]);
    await loadFrame(add('{ name: "inner", src: "/plain?inner" }'));
    await loadFrame(add('{ srcdoc: "<p>Inline" }'));
    await loadFrame(add("{}"));
    await loadFrame('(frames[0].location = "/plain?moved")');
    await page.call("Page.getFrameTree");
    await page.evaluate('document.querySelector("iframe").remove()');
    await load(() => page.setUp("Page.navigate", { url: page.server.url("/plain?next") }));
  },
  { omit },
);

compare("scripts for new documents run once in each, in their world", async (page) => {
  await start(page, []);
  const { identifier } = await page.call("Page.addScriptToEvaluateOnNewDocument", { source: "window.runs = (window.runs ?? 0) + 1" });
  await page.call("Page.addScriptToEvaluateOnNewDocument", { source: "var tool = 7", worldName: "tools", runImmediately: true });
  const { executionContextId } = await page.call("Page.createIsolatedWorld", { frameId: page.targetId, worldName: "tools" });
  await page.call("Runtime.evaluate", { expression: "tool + document.title", contextId: executionContextId });
  await page.call("Page.createIsolatedWorld", { frameId: "none" });
  await page.open('<script>var early = runs</script><iframe src="/plain"></iframe><iframe></iframe>');
  await page.effect("[early, frames[0].runs, frames[1].runs, typeof tool]");
  await page.call("Page.removeScriptToEvaluateOnNewDocument", { identifier });
  await page.call("Page.removeScriptToEvaluateOnNewDocument", { identifier });
  await page.open("<p>");
  await page.effect("typeof runs");
});

compare("setDocumentContent, and disable", async (page) => {
  await start(page, ["documentOpened", "domContentEventFired", "loadEventFired", "frameNavigated"]);
  const html = "<!doctype html><p>New<script>document.title = 'Ran'</script>";
  await Promise.all([page.next("Page.loadEventFired"), page.setUp("Page.setDocumentContent", { frameId: page.targetId, html })]);
  await page.effect("[document.title, document.querySelector('p').firstChild.data, location.pathname]");
  await page.call("Page.setDocumentContent", { frameId: "none", html });
  await page.call("Page.disable");
  await page.call("Page.setDocumentContent", { frameId: page.targetId, html });
  await page.effect("document.title");
});

const dialogEvents = ["javascriptDialogOpening", "javascriptDialogClosed"];

compare(
  "dialogs are answered",
  async (page) => {
    await start(page, dialogEvents);
    for (const [script, answer] of [
      ["alert('Hello')", { accept: true }],
      ["confirm('Sure?')", { accept: true }],
      ["confirm('Sure?')", { accept: false }],
      ["prompt('Name?', 'Ada')", { accept: true, promptText: "Grace" }],
      ["prompt('Name?', 'Ada')", { accept: true }],
      ["prompt('Name?')", { accept: false }],
    ]) {
      const opened = page.next("Page.javascriptDialogOpening");
      const value = page.evaluate(script);
      await opened;
      await page.setUp("Page.getNavigationHistory");
      await page.setUp("Page.handleJavaScriptDialog", answer);
      page.note({ value: await value });
    }
    await page.call("Page.handleJavaScriptDialog", { accept: true });
  },
);

compare(
  "a navigation dismisses a dialog, and beforeunload holds one back",
  async (page) => {
    const load = await start(page, [...dialogEvents, "frameNavigated"]);
    const opened = page.next("Page.javascriptDialogOpening");
    await page.evaluate("setTimeout(() => alert('Wait'))");
    await opened;
    await load(() => page.setUp("Page.navigate", { url: page.server.url("/plain?2") }));
    await page.setUp("Runtime.evaluate", { expression: "onbeforeunload = (event) => event.preventDefault()", userGesture: true });
    for (const accept of [false, true]) {
      const answered = page.next("Page.javascriptDialogOpening").then(() => page.setUp("Page.handleJavaScriptDialog", { accept }));
      const [, [reply]] = await load(() => Promise.all([page.setUp("Page.navigate", { url: page.server.url("/plain?3") }), answered]));
      page.note(reply);
      await page.effect("location.search");
    }
  },
  withoutCause,
);

// Chromium would leave it on the screen, for a person to answer.
test("a dialog is dismissed when the last client that knew of it has gone", async (t) => {
  const skiff = await startServe();
  const [leaving, staying] = await Promise.all([CdpSocket.connect(skiff.wsUrl), CdpSocket.connect(skiff.wsUrl)]);
  t.after(() => (staying.close(), skiff.close()));
  const { targetId } = await staying.call("Target.createTarget", { url: "about:blank" });
  const attach = async (socket) => (await socket.call("Target.attachToTarget", { targetId, flatten: true })).sessionId;
  await leaving.call("Page.enable", {}, await attach(leaving));
  const opened = leaving.next("Page.javascriptDialogOpening");
  const asked = staying.call("Runtime.evaluate", { expression: "confirm('Sure?')" }, await attach(staying));
  await opened;
  leaving.close();
  assert.equal((await asked).result.value, false);
});

compare("popups are announced", async (page) => {
  await start(page, ["windowOpen"]);
  for (const expression of [
    "open('/plain', 'side', 'width=300,height=200')",
    "open()",
    "open('/plain', '_blank', 'noopener')",
    "Object.assign(document.createElement('a'), { href: '/plain', target: '_blank' }).click()",
  ]) {
    await page.setUp("Runtime.evaluate", { expression: `void ${expression}`, userGesture: true });
  }
});

compare("file choosers are intercepted", async (page) => {
  await page.open('<input type="file" id="one"><input type="file" id="many" multiple>');
  page.watch("Page.fileChooserOpened");
  const choose = (id) => Promise.all([page.next("Page.fileChooserOpened"), page.setUp("Runtime.evaluate", { expression: `${id}.click()`, userGesture: true })]);
  await page.call("Page.setInterceptFileChooserDialog", { enabled: true });
  await choose("one");
  await page.call("Page.setInterceptFileChooserDialog", { enabled: true, cancel: true });
  await page.evaluate("window.cancelled = new Promise((resolve) => many.addEventListener('cancel', () => resolve('cancelled'))); 0");
  await choose("many");
  await page.effect("cancelled");
});

compare("setBypassCSP", async (page) => {
  for (const enabled of [true, false]) {
    await page.setUp("Page.enable");
    await page.call("Page.setBypassCSP", { enabled });
    await page.open(`<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><script>var ran = true</script>`);
    await page.effect("typeof ran");
  }
});

compare("setFontFamilies", async (page) => {
  await page.setUp("Page.enable");
  await page.call("Page.setFontFamilies", { fontFamilies: { standard: "DejaVu Sans Mono", serif: "DejaVu Sans Mono" } });
  await page.call("Page.setFontFamilies", { fontFamilies: {} });
  await page.open(`<span>iiii</span> <span style="font-family: serif">iiii</span> <span style="font-family: 'DejaVu Sans Mono'">iiii</span>`);
  await page.effect("new Set([...document.querySelectorAll('span')].map((span) => Math.round(span.getBoundingClientRect().width))).size");
});

compare("resources are listed, read and searched", async (page) => {
  const frameId = page.targetId;
  const script = page.server.url("/app.js");
  await page.call("Page.getResourceContent", { frameId, url: script });
  const url = await page.open('<link rel="stylesheet" href="/app.css"><script src="/app.js"></script>');
  const show = ({ frameTree }) => ({ ...frameTree, resources: frameTree.resources.toSorted((a, b) => a.url.localeCompare(b.url)) });
  await page.call("Page.getResourceTree", {}, { show });
  for (const each of [url, script, page.server.url("/none")]) await page.call("Page.getResourceContent", { frameId, url: each });
  for (const search of [{ query: "LET" }, { query: "LET", caseSensitive: true }, { query: "^v.r", isRegex: true }, { query: "." }]) {
    await page.call("Page.searchInResource", { frameId, url: script, ...search });
  }
});

compare("getAppManifest", async (page) => {
  await page.open("<p>");
  await page.call("Page.getAppManifest");
  await page.open('<link rel="manifest" href="/app.json">');
  await page.call("Page.getAppManifest");
});
