// A thin client: it discovers over HTTP, builds its API from /json/protocol, and uses a socket for each page.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import CDP from "chrome-remote-interface";

import { pngSize, port, scratch, site, uploadFile, workflow } from "../workflow.js";

const server = { host: "127.0.0.1", port };

function helpersFor({ DOM, Input, Page, Runtime }) {
  const value = async (expression) => (await Runtime.evaluate({ expression, awaitPromise: true, returnByValue: true })).result.value;
  const loading = async (action) => (await Promise.all([Page.loadEventFired(), action]))[1];
  const find = async (selector) => DOM.querySelector({ nodeId: (await DOM.getDocument()).root.nodeId, selector });
  async function clickNode(node) {
    await DOM.scrollIntoViewIfNeeded(node);
    const { content } = (await DOM.getBoxModel(node)).model;
    const place = { x: (content[0] + content[4]) / 2, y: (content[1] + content[5]) / 2 };
    await Input.dispatchMouseEvent({ type: "mouseMoved", ...place });
    for (const type of ["mousePressed", "mouseReleased"]) await Input.dispatchMouseEvent({ type, ...place, button: "left", clickCount: 1 });
  }
  return {
    value,
    loading,
    find,
    clickNode,
    open: (path) => loading(Page.navigate({ url: site + path })),
    click: async (selector) => clickNode(await find(selector)),
    type: async (selector, text) => (await DOM.focus(await find(selector)), Input.insertText({ text })),
    until: (expression) => value(`new Promise(function poll(resolve) { const seen = ${expression}; seen ? resolve(seen) : setTimeout(poll, 10, resolve) })`),
  };
}

const onPage = (name, path, steps) =>
  workflow(name, async () => {
    const target = await CDP.New(server);
    const client = await CDP({ ...server, target });
    try {
      await client.Page.enable();
      const helpers = helpersFor(client);
      if (path) await helpers.open(path);
      return await steps({ ...client, ...helpers });
    } finally {
      await client.close();
      await CDP.Close({ ...server, id: target.id });
    }
  });

await workflow("tabs and reconnecting", async () => {
  const first = await CDP(server);
  await first.Page.enable();
  await helpersFor(first).open("/index.html");
  await first.close();
  const { id, type, url } = (await CDP.List(server)).find((target) => target.url.startsWith(site));
  await CDP.Activate({ ...server, id });
  const second = await CDP({ ...server, target: id });
  const title = await helpersFor(second).value("document.title");
  await second.close();
  return [type, url, title, (await CDP.Version(server))["Protocol-Version"]];
});

await onPage("navigating", "/redirect?to=/index.html", async ({ Page, value, loading, open, click }) => {
  await loading(click("#next"));
  await loading(Page.reload());
  const seen = [await value("visits.textContent")];
  const { entries, currentIndex } = await Page.getNavigationHistory();
  await loading(Page.navigateToHistoryEntry({ entryId: entries[currentIndex - 1].id }));
  const [{ url }] = await Promise.all([Page.navigatedWithinDocument(), click("#push")]);
  return [...seen, url, (await open("/broken")).errorText];
});

await onPage("shadow trees and frames", "/elements.html", async ({ DOM, Page, Runtime, find }) => {
  const { node } = await DOM.describeNode({ ...(await find("#host")), depth: -1, pierce: true });
  const seen = [await DOM.getOuterHTML({ backendNodeId: node.shadowRoots[0].children[0].backendNodeId })];
  for (const { frame } of (await Page.getFrameTree()).frameTree.childFrames) {
    const { executionContextId } = await Page.createIsolatedWorld({ frameId: frame.id });
    seen.push((await Runtime.evaluate({ expression: "label.textContent", contextId: executionContextId })).result.value);
  }
  return seen;
});

await onPage("a form", "/form.html", async ({ value, loading, click, type }) => {
  await type("#name", "Åse");
  await click("#meals");
  await click("#cabin");
  await loading(click("#submit"));
  return value("result.textContent");
});

await onPage("waiting", "/dynamic.html", async ({ click, until }) => {
  await click("#start");
  return until("!window.spinner && document.body.innerText");
});

await onPage("a signed-in session, saved and restored", "/login.html", async ({ Network, value, loading, open, click, type }) => {
  await type("#user", "nansen");
  await type("#password", "secret");
  await loading(click("#submit"));
  const { cookies } = await Network.getCookies();
  await Network.clearBrowserCookies();
  await open("/account");
  const signedOut = await value("document.title");
  await Network.setCookies({ cookies });
  await open("/account/orders");
  return [signedOut, await value("document.body.innerText")];
});

await onPage("scripts, console output and errors", "/scripts.html", async ({ Runtime, value, click }) => {
  await Runtime.enable();
  await Runtime.addBinding({ name: "report" });
  const { objectId } = (await Runtime.evaluate({ expression: "fleet" })).result;
  const { result } = await Runtime.callFunctionOn({ objectId, functionDeclaration: "function () { return this.ships[1] }" });
  const [{ payload }] = await Promise.all([Runtime.bindingCalled(), value("report('ahoy')")]);
  const [{ args }] = await Promise.all([Runtime.consoleAPICalled(), click("#log")]);
  const [{ exceptionDetails }] = await Promise.all([Runtime.exceptionThrown(), click("#throw")]);
  return [result, payload, args, exceptionDetails.exception.className];
});

await onPage("dialogs, popups and files", "/dialogs.html", async ({ DOM, Page, Target, value, find, click, until }) => {
  Page.javascriptDialogOpening(() => Page.handleJavaScriptDialog({ accept: true, promptText: "Maud" }));
  await click("#prompt");
  const seen = [await value("result.textContent")];
  await DOM.setFileInputFiles({ ...(await find("#file")), files: [uploadFile] });
  seen.push(await until("/upload.*/.exec(result.textContent)?.[0]"));
  await Page.setDownloadBehavior({ behavior: "allow", downloadPath: scratch });
  await Promise.all([new Promise((resolve) => Page.downloadProgress(({ state }) => state === "completed" && resolve())), click("#download")]);
  await Target.setDiscoverTargets({ discover: true });
  const popup = new Promise((resolve) => Target.targetInfoChanged(({ targetInfo }) => targetInfo.url.endsWith("popup.html") && resolve(targetInfo)));
  await click("#popup");
  return [...seen, readFileSync(join(scratch, "report.csv"), "utf8"), (await popup).canAccessOpener];
});

await onPage("requests", null, async ({ Fetch, Network, open, click, until }) => {
  await Network.enable();
  await Network.setExtraHTTPHeaders({ headers: { "x-note": "from the driver" } });
  await Fetch.enable({ patterns: [{ urlPattern: "*.png" }] });
  Fetch.requestPaused(({ requestId }) => Fetch.failRequest({ requestId, errorReason: "BlockedByClient" }));
  await open("/network.html");
  const response = new Promise((resolve) => Network.responseReceived((event) => event.type === "Fetch" && resolve(event)));
  await click("#load");
  return [await until("document.querySelector('#image-state').textContent"), await until("result.textContent"), (await response).response.status];
});

await onPage("an accessibility snapshot and a screenshot", "/index.html", async ({ Accessibility, Emulation, Page, value, loading, clickNode }) => {
  const { nodes } = await Accessibility.getFullAXTree();
  const links = nodes.filter(({ role }) => role?.value === "link");
  await loading(clickNode({ backendNodeId: links[0].backendDOMNodeId }));
  await Emulation.setDeviceMetricsOverride({ width: 400, height: 300, deviceScaleFactor: 1, mobile: false });
  const { data } = await Page.captureScreenshot();
  return [links.map(({ name }) => name.value), await value("document.title"), pngSize(Buffer.from(data, "base64"))];
});

process.exit();
