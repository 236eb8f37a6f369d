// The wire rules, and the Target, Browser, Storage, Inspector and Schema domains.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { CdpSocket } from "../../support/cdp_socket.js";
import { differential } from "../../support/differential.js";

const compare = differential();
const root = { sessionId: null };
const omit = ["embedderData"];
const withoutTitle = ({ targetInfo: { type, targetId, attached, openerId, canAccessOpener }, ...rest }) => ({ ...rest, type, targetId, attached, openerId, canAccessOpener });
const inContext = (page, show = withoutTitle) => (params) => params.targetInfo.browserContextId === page.browserContextId && show(params);
const newTarget = (page, url = "about:blank") => page.call("Target.createTarget", { url, browserContextId: page.browserContextId }, root);
const valueIn = async (page, sessionId, expression) => (await page.setUp("Runtime.evaluate", { expression, returnByValue: true }, sessionId)).result.value;

/** Chromium applies some changes a moment after its reply. */
async function eventually(read, isReady) {
  for (const end = Date.now() + 15_000; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
    const value = await read();
    if (isReady(value) || Date.now() > end) return value;
  }
}

const scratch = mkdtempSync(join(tmpdir(), "skiff-test-"));
after(() => rmSync(scratch, { recursive: true }));

compare("unknown methods and sessions, and bad parameters, have their own errors", async (page) => {
  await page.call("Page.noSuchMethod");
  await page.call("Nothing.enable", {}, root);
  await page.call("Page.enable", {}, root);
  await page.call("Runtime.evaluate", { expression: "1" }, { sessionId: "0123456789ABCDEF0123456789ABCDEF" });
  await page.call("Runtime.evaluate", {});
  await page.call("Runtime.evaluate", { expression: "1", returnByValue: "yes" });
  await page.call("Runtime.callFunctionOn", { functionDeclaration: "x", arguments: [{ objectId: 7 }] });
  await page.call("Target.createTarget", { url: 7 }, root);
  await page.call("Runtime.evaluate", { expression: "1 + 1", unheardOf: true });
});

compare("the browser names itself the same everywhere, also on a page's session", async (page) => {
  const version = await page.call("Browser.getVersion", {}, { show: (result) => [Object.keys(result).sort(), result.protocolVersion] });
  page.note(version.userAgent === (await page.evaluate("navigator.userAgent")));
  await page.call("Schema.getDomains", {}, { show: ({ domains }) => domains.filter(({ name }) => name === "DOM") });
  await page.call("Schema.getDomains", {}, root);
  await page.call("Inspector.enable");
  await page.call("Inspector.disable");
});

compare("targets are listed with their titles, and filtered", async (page) => {
  const url = await page.open("<title> The  harbour </title>");
  const own = ({ targetInfos }) => targetInfos.filter((each) => each.browserContextId === page.browserContextId).sort((a, b) => a.type.localeCompare(b.type));
  const titled = (title) => eventually(() => page.setUp("Target.getTargetInfo"), ({ targetInfo }) => targetInfo.title === title);
  await titled("The harbour");
  await page.call("Target.getTargets", {}, { ...root, show: own });
  await page.call("Target.getTargets", { filter: [{ type: "page", exclude: true }, {}] }, { ...root, show: own });
  await page.call("Target.getTargets", { filter: [] }, root);
  await page.evaluate("document.title = 'Changed'");
  page.note(await titled("Changed"));
  await page.evaluate("document.title = ''");
  page.note(await titled(url.replace("http://", "")));
  await page.call("Target.getTargetInfo", {}, root);
  for (const method of ["getTargetInfo", "activateTarget", "closeTarget", "attachToTarget"]) await page.call(`Target.${method}`, { targetId: "none" }, root);
}, { omit });

compare("discovery follows a target's life", async (page) => {
  page.watch("Target.targetCreated", inContext(page));
  await page.call("Target.setDiscoverTargets", { discover: true }, root);
  await page.call("Target.setDiscoverTargets", { discover: true }, root);
  const { targetId } = await newTarget(page);
  const changed = page.next("Target.targetInfoChanged", ({ targetInfo }) => targetInfo.url.endsWith("#moved"));
  await page.open("<title>Moving</title>");
  await page.evaluate("location.hash = 'moved'");
  page.note((await changed).targetInfo.url);
  const destroyed = page.next("Target.targetDestroyed", (params) => params.targetId === targetId);
  await page.call("Target.closeTarget", { targetId }, root);
  page.note(await destroyed);
  await page.call("Target.setDiscoverTargets", { discover: false, filter: [{}] }, root);
  await page.call("Target.setDiscoverTargets", { discover: false }, root);
  await newTarget(page);
});

compare("sessions attach, nest and detach", async (page) => {
  page.watch("Target.attachedToTarget", (params, sessionId) => ({ ...withoutTitle(params), parentId: sessionId }));
  page.watch("Target.detachedFromTarget");
  const browser = await page.call("Target.attachToBrowserTarget", {}, root);
  const inner = await page.call("Target.attachToTarget", { targetId: page.targetId, flatten: true }, browser);
  await page.call("Runtime.evaluate", { expression: "6 * 7" }, inner);
  await page.call("Target.detachFromTarget", inner, root);
  await page.call("Target.detachFromTarget", inner, browser);
  await page.call("Runtime.evaluate", { expression: "1" }, inner);
  await page.call("Target.detachFromTarget", {}, root);
  await page.call("Target.detachFromTarget", { targetId: "none" }, root);
  await page.call("Target.detachFromTarget", { targetId: page.targetId }, root);
});

const waiting = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true };

compare("auto-attach takes present and new pages, once each", async (page) => {
  await page.call("Target.setAutoAttach", { ...waiting, flatten: false }, root);
  await page.call("Target.setAutoAttach", { ...waiting, filter: [{}] }, root);
  await page.call("Target.setAutoAttach", { ...waiting, autoAttach: false, filter: [{}] }, root);
  page.watch("Target.attachedToTarget", inContext(page));
  await page.call("Target.setAutoAttach", waiting, root);
  await page.call("Target.setAutoAttach", waiting, root);
  await page.call("Target.setAutoAttach", waiting);
  const attached = page.next("Target.attachedToTarget");
  await newTarget(page);
  const { sessionId } = await attached;
  await page.call("Runtime.runIfWaitingForDebugger", {}, { sessionId });
  await page.call("Target.setAutoAttach", { ...waiting, autoAttach: false }, root);
  await page.call("Runtime.evaluate", { expression: "1" }, { sessionId });
});

compare("a page is reached through its tab", async (page) => {
  page.watch("Target.attachedToTarget", inContext(page));
  const attached = page.next("Target.attachedToTarget", inContext(page));
  await page.call("Target.setAutoAttach", { ...waiting, filter: [{ type: "page", exclude: true }, {}] }, root);
  const { sessionId } = await attached;
  await page.call("Page.enable", {}, { sessionId });
  await page.call("Target.setAutoAttach", { ...waiting, filter: [{}] }, { sessionId });
  await page.call("Runtime.runIfWaitingForDebugger", {}, { sessionId });
});

for (const features of ["", "noopener"]) {
  compare(`a popup runs no script until its debugger lets it ${features}`, async (page) => {
    await page.open("<title>Opener</title>");
    await page.setUp("Target.setAutoAttach", waiting, null);
    const attached = page.next("Target.attachedToTarget", ({ targetInfo }) => targetInfo.openerId);
    const url = page.serve("<script>var seen = window.early</script>");
    const opened = page.evaluate(`void open("${url}", "_blank", "${features}")`);
    const { sessionId } = page.note(withoutTitle(await attached));
    const loaded = page.next("Page.loadEventFired", (params, session) => session === sessionId);
    const commands = [["Page.enable"], ["Page.addScriptToEvaluateOnNewDocument", { source: "var early = 'first'" }], ["Runtime.runIfWaitingForDebugger"]];
    await Promise.all([opened, loaded, ...commands.map(([method, params]) => page.setUp(method, params, sessionId))]);
    page.note(await eventually(() => valueIn(page, sessionId, "window.seen"), Boolean));
  });
}

compare("contexts are listed and disposed of, also when their client leaves", async (page) => {
  const { browserContextId } = await page.call("Target.createBrowserContext", {}, root);
  const other = await CdpSocket.connect(page.socket.socket.url);
  const { browserContextId: fleeting } = await other.call("Target.createBrowserContext", { disposeOnDetach: true });
  const listed = async () => {
    const { browserContextIds } = await page.setUp("Target.getBrowserContexts", {}, null);
    return [browserContextId, fleeting].map((id) => browserContextIds.includes(id));
  };
  page.note(await listed());
  other.close();
  page.note(await eventually(listed, ([, isListed]) => !isListed));
  const { targetId } = await page.setUp("Target.createTarget", { url: "about:blank", browserContextId }, null);
  await page.call("Target.disposeBrowserContext", { browserContextId }, root);
  page.note(await listed());
  await page.call("Target.getTargetInfo", { targetId }, root);
  await page.call("Target.disposeBrowserContext", { browserContextId: "none" }, root);
  await page.call("Target.createTarget", { url: "about:blank", browserContextId: "none" }, root);
  const { defaultBrowserContextId } = await page.setUp("Target.getBrowserContexts", {}, null);
  await page.call("Storage.clearCookies", { browserContextId: defaultBrowserContextId }, root);
});

compare("Page.close asks the page first", async (page) => {
  await page.open("<script>onbeforeunload = (event) => event.preventDefault()</script>");
  await page.call("Page.bringToFront");
  await page.call("Target.activateTarget", { targetId: page.targetId }, root);
  for (const type of ["mousePressed", "mouseReleased"]) await page.setUp("Input.dispatchMouseEvent", { type, x: 5, y: 5, button: "left", clickCount: 1 });
  const detached = page.next("Target.detachedFromTarget");
  for (const accept of [false, true]) {
    const dialog = page.next("Page.javascriptDialogOpening");
    await page.call("Page.close");
    page.note((await dialog).type);
    await page.socket.send("Page.handleJavaScriptDialog", { accept }, page.sessionId);
    if (!accept) await page.effect("document.readyState");
  }
  page.note(await detached);
});

compare("a window's size is its page's", async (page) => {
  await page.open("<p>Text");
  const { windowId } = await page.call("Browser.getWindowForTarget", {}, { show: ({ bounds }) => bounds.windowState });
  await page.call("Browser.getWindowForTarget", { targetId: page.targetId }, { ...root, show: (result) => result.windowId === windowId });
  await page.call("Browser.setWindowBounds", { windowId, bounds: { left: 30, top: 40, width: 700, height: 500 } }, root);
  await page.call("Browser.getWindowBounds", { windowId }, root);
  page.note(await eventually(() => page.evaluate("innerWidth"), (width) => width === 700));
  await page.call("Browser.setContentsSize", { windowId, width: 640, height: 300 }, root);
  page.note(await eventually(() => page.evaluate("[innerWidth, innerHeight].join()"), (size) => size === "640,300"));
  await page.call("Browser.getWindowForTarget", {}, root);
  await page.call("Browser.getWindowBounds", { windowId: -5 }, root);
  await page.call("Browser.setWindowBounds", { windowId, bounds: { windowState: "maximized", width: 5 } }, root);
  await page.call("Browser.setContentsSize", { windowId }, root);
  await page.call("Browser.setContentsSize", { windowId, width: -1 }, root);
  await page.call("Browser.setWindowBounds", { windowId, bounds: { windowState: "maximized" } }, root);
  await page.call("Browser.setContentsSize", { windowId, width: 500 }, root);
});

const attachment = (ends) => (request, response) => {
  response.writeHead(200, { "content-type": "text/csv", "content-disposition": 'attachment; filename="ships.csv"', "content-length": ends ? 4 : 1e6 });
  response[ends ? "end" : "write"](ends ? "Fram" : "Fram".repeat(1000));
};

for (const behavior of ["allow", "allowAndName", "deny"]) {
  compare(`downloads: ${behavior}`, async (page) => {
    const downloadPath = mkdtempSync(join(scratch, "downloads-"));
    await page.open("<title>Stays</title>");
    await page.call("Browser.setDownloadBehavior", { behavior, downloadPath, browserContextId: page.browserContextId, eventsEnabled: true }, root);
    const hasEnded = ({ state }) => state !== "inProgress";
    const events = ["Browser", "Page"].flatMap((domain) => [page.next(`${domain}.downloadWillBegin`), page.next(`${domain}.downloadProgress`, hasEnded)]);
    await page.setUp("Network.enable");
    const requestEnded = page.next("Network.loadingFailed", ({ type }) => type === "Document");
    await page.call("Page.navigate", { url: page.serve(attachment(true)) });
    page.note((await requestEnded).errorText);
    const [{ guid }, { filePath }] = page.note(await Promise.all(events));
    page.note(readdirSync(downloadPath).map((name) => [name.replace(guid, "GUID"), readFileSync(join(downloadPath, name), "utf8")]));
    page.note(Boolean(filePath) && existsSync(filePath));
    await page.effect("document.title");
  }, { omit: ["filePath"] });
}

compare("a download is cancelled, and leaves no file", async (page) => {
  const downloadPath = mkdtempSync(join(scratch, "downloads-"));
  const { browserContextId } = page;
  await page.call("Browser.setDownloadBehavior", { behavior: "allow" }, root);
  await page.call("Browser.setDownloadBehavior", { behavior: "deny", browserContextId: "none" }, root);
  await page.call("Browser.cancelDownload", { guid: "none" }, root);
  await page.setUp("Browser.setDownloadBehavior", { behavior: "allow", downloadPath, browserContextId, eventsEnabled: true }, null);
  const [{ guid }] = await Promise.all([page.next("Browser.downloadProgress"), page.setUp("Page.navigate", { url: page.serve(attachment(false)) })]);
  const ended = page.next("Browser.downloadProgress", ({ state }) => state !== "inProgress");
  await page.call("Browser.cancelDownload", { guid, browserContextId }, root);
  page.note((await ended).state);
  page.note(await eventually(() => readdirSync(downloadPath), (names) => names.length === 0));
});

compare("permissions are granted, set and reset, and pages hear of it", async (page) => {
  const { browserContextId } = page;
  await page.open("<p>Text");
  const states = `Promise.all(["geolocation", "camera", "clipboard-write", "none"].map((name) =>
    navigator.permissions.query({ name }).then(({ state }) => state, (error) => error.name)))`;
  await page.effect(states);
  await page.evaluate(`navigator.permissions.query({ name: "geolocation" }).then((status) => {
    window.changed = new Promise((resolve) => ((window.kept = status).onchange = () => resolve(status.state)));
  })`);
  await page.call("Browser.grantPermissions", { permissions: ["geolocation"], origin: page.server.otherOrigin, browserContextId }, root);
  await page.effect(states);
  await page.call("Browser.grantPermissions", { permissions: ["geolocation"], origin: page.server.origin, browserContextId }, root);
  await page.effect("changed");
  await page.effect(states);
  await page.call("Browser.resetPermissions", { browserContextId }, root);
  await page.call("Browser.setPermission", { permission: { name: "camera" }, setting: "denied", browserContextId }, root);
  await page.effect(states);
  await page.call("Browser.grantPermissions", { permissions: ["none"] }, root);
  await page.call("Browser.grantPermissions", { permissions: ["geolocation"], origin: "none" }, root);
  await page.call("Browser.setPermission", { permission: { name: "none" }, setting: "granted" }, root);
  await page.call("Browser.setPermission", { permission: { name: "camera" }, setting: "none" }, root);
});

compare("a context's cookies are set, read and cleared", async (page) => {
  const { browserContextId } = page;
  const url = await page.open("<p>Text");
  const expires = Math.floor(Date.now() / 864e5) * 86400 + 864000;
  const cookies = [{ name: "a", value: "1", url }, { name: "b", value: "2", domain: ".example.com", path: "/x", secure: true, httpOnly: true, sameSite: "Strict", expires }];
  const sorted = (result) => result.cookies.sort((a, b) => a.name.localeCompare(b.name)).map((each) => ({ ...each, expires: each.expires === expires }));
  await page.call("Storage.setCookies", { cookies, browserContextId }, root);
  await page.call("Storage.getCookies", { browserContextId }, { ...root, show: sorted });
  await page.effect("document.cookie");
  await page.call("Storage.setCookies", { cookies: [{ name: "c", value: "3" }], browserContextId }, root);
  await page.call("Storage.getCookies", { browserContextId: "none" }, root);
  await page.call("Storage.clearCookies", { browserContextId }, root);
  await page.call("Storage.getCookies", { browserContextId }, root);
}, { omit: ["sourcePort"] });

compare("an origin's data is cleared by type", async (page) => {
  await page.open("<p>Text");
  await page.evaluate(`document.cookie = "a=1"; localStorage.b = 2;
    caches.open("c").then(() => new Promise((resolve) => (indexedDB.open("d").onsuccess = ({ target }) => resolve(target.result.close()))))`);
  const stored = "Promise.all([document.cookie, localStorage.length, caches.keys(), indexedDB.databases()]).then(JSON.stringify)";
  const { origin, crossSiteOrigin } = page.server;
  await page.call("Storage.clearDataForOrigin", { origin, storageTypes: "none" });
  await page.call("Storage.clearDataForOrigin", { origin: crossSiteOrigin, storageTypes: "all" });
  await page.effect(stored);
  await page.call("Storage.clearDataForOrigin", { origin, storageTypes: "cookies, indexeddb" });
  page.note(await eventually(() => page.evaluate(stored), (text) => text === '["",1,["c"],[]]'));
  await page.call("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
  page.note(await eventually(() => page.evaluate(stored), (text) => text === '["",0,[],[]]'));
});

compare("a crash is reported, and a navigation revives the page", async (page) => {
  await page.open("<p>Text");
  await page.setUp("Inspector.enable");
  await page.setUp("Target.setDiscoverTargets", { discover: true }, null);
  const events = [page.next("Inspector.targetCrashed"), page.next("Target.targetCrashed")];
  page.socket.send("Page.crash", {}, page.sessionId);
  page.note(await Promise.all(events));
  await page.setUp("Page.navigate", { url: page.serve("<title>Back</title>") });
  page.note(await eventually(() => page.evaluate("document.title"), Boolean));
}, { omit: ["errorCode", "status"] });
