// The Network, IO, Log, Audits, Security and DOMStorage domains, against Chromium's.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

import { differential } from "../../support/differential.js";
import { echoSocket } from "../../support/web_socket.js";
import { closedPort, makeCertificate } from "../cli/helpers.js";
import { attachAgain, collect, echoed, fetched, lowerCased, noIcon, pick } from "./network_helpers.js";

const compare = differential({
  routes: {
    "/socket": echoSocket(),
    "/broken": (request) => request.socket.destroy(),
    "/untyped": (request, response, url) => response.end(url.searchParams.get("body")),
    "/bytes": (request, response) => response.writeHead(200, { "content-type": "application/octet-stream" }).end(Buffer.from([0, 255, 1])),
    "/latin": (request, response) => response.writeHead(200, { "content-type": "text/plain; charset=iso-8859-1" }).end(Buffer.from("Gjøa", "latin1")),
    "/events": (request, response) => response.writeHead(200, { "content-type": "text/event-stream" }).write("data: one\n\nevent: tide\nid: 7\ndata: two\n\n"),
  },
});
const refusing = `http://127.0.0.1:${await closedPort()}/`;

const showResponse = (response) => pick(response, "url", "status", "statusText", "mimeType", "charset", "protocol", "remoteIPAddress", "fromDiskCache", "securityState");
const showCookies = ({ cookies }) => cookies.toSorted((a, b) => a.name.localeCompare(b.name));
const showFailure = (failure) => pick(failure, "type", "errorText", "canceled", "blockedReason", "corsErrorStatus");

async function openWatched(page, markup = "") {
  await page.open(noIcon + markup);
  await page.setUp("Network.enable");
}

/** Makes a request, and gives its id once it has ended. */
async function load(page, url, init, end = "Network.loadingFinished") {
  const [{ requestId }] = await Promise.all([page.next(end), page.evaluate(fetched(url, init))]);
  return requestId;
}

function watchRequests(page) {
  page.watch("Network.requestWillBeSent", ({ request, initiator, redirectResponse, ...rest }) => ({
    ...pick(rest, "requestId", "loaderId", "frameId", "documentURL", "type", "redirectHasExtraInfo"),
    request: pick(request, "url", "urlFragment", "method", "postData", "hasPostData", "postDataEntries", "referrerPolicy"),
    headers: pick(request.headers, "Referer", "Content-Type"),
    initiator: initiator.type,
    redirectResponse: showResponse(redirectResponse),
  }));
  page.watch("Network.responseReceived", ({ response, ...rest }) => ({ ...rest, response: showResponse(response) }));
  page.watch("Network.dataReceived", (params) => pick(params, "requestId", "dataLength"));
  page.watch("Network.loadingFinished", (params) => pick(params, "requestId"));
  page.watch("Network.requestServedFromCache");
}

compare("the events of a navigation, a redirect and a post", async (page) => {
  await page.setUp("Network.enable");
  watchRequests(page);
  const finished = page.next("Network.loadingFinished");
  await page.open(page.server.url(`/redirect?to=${page.serve(noIcon)}#part`));
  await finished;
  const requestId = await load(page, "/respond?body=Fram", { method: "POST", body: "tons=402" });
  await page.call("Network.getRequestPostData", { requestId });
  await page.call("Network.getResponseBody", { requestId });
  await page.call("Network.disable");
  await page.effect(fetched("/respond"));
  await page.call("Network.getResponseBody", { requestId });
});

compare("each kind of request has its type and initiator", async (page) => {
  await openWatched(page);
  const events = collect(page, "Network.requestWillBeSent");
  await page.open(`${noIcon}<link rel=stylesheet href="/respond?type=text/css"><script src="/respond?type=text/javascript"></script>
    <iframe src="/respond?type=text/html"></iframe><script>var x = new XMLHttpRequest(); x.open("GET", "/respond?xhr", false); x.send()</script>`);
  const sent = events.filter(({ params }) => params.request).map(({ params }) => `${params.request.url} ${params.type} ${params.initiator.type}`);
  page.note(sent.sort());
});

compare("bodies come as text or as base64", async (page) => {
  await openWatched(page);
  for (const url of ["/bytes", "/latin", "/respond?type=application/json&body=[1]", "/respond?type=image/png&body=text"])
    await page.call("Network.getResponseBody", { requestId: await load(page, url) });
  await page.call("Network.getRequestPostData", { requestId: await load(page, "/bytes") });
  await page.call("Network.getRequestPostData", { requestId: "none" });
});

compare("a document with no type is sniffed", async (page) => {
  await openWatched(page);
  page.watch("Network.responseReceived", ({ type, response }) => type === "Document" && response.mimeType);
  for (const body of ["Fram <b>1893</b>", "  <P>Fram", "<span>Fram"]) {
    await page.open(page.server.url(`/untyped?body=${encodeURIComponent(body)}`));
    await page.effect("[document.contentType, document.body.textContent]");
  }
});

compare("the replay of lifecycle events counts a network that has only just gone quiet", async (page) => {
  await page.open(noIcon);
  const events = collect(page, "Page.lifecycleEvent");
  await page.setUp("Page.setLifecycleEventsEnabled", { enabled: true });
  page.note(events.slice(0, 5).map(({ params }) => params.name));
});

compare("a data: script counts as cached", async (page) => {
  await openWatched(page);
  const cached = page.next("Network.requestServedFromCache");
  const sent = page.next("Network.requestWillBeSent");
  await page.evaluate(`document.head.append(Object.assign(document.createElement("script"), { src: "data:,1" }))`);
  page.note([pick(await sent, "requestId", "type"), await cached]);
});

compare("the extra events show cookies that the others hide", async (page) => {
  await openWatched(page);
  const [received, plain] = [page.next("Network.responseReceivedExtraInfo"), page.next("Network.responseReceived")];
  await load(page, "/respond?header=Set-Cookie:a=1;HttpOnly&header=Set-Cookie:b=2");
  const { headers, headersText, ...rest } = await received;
  page.note([pick(rest, "statusCode", "resourceIPAddressSpace", "blockedCookies"), headers["Set-Cookie"], headersText.replace(/Date.*/, "")]);
  page.note(Object.keys((await plain).response.headers).sort());
  const sent = page.next("Network.requestWillBeSentExtraInfo");
  await load(page, "/respond", { method: "POST", body: "four" });
  page.note((await sent).associatedCookies.map((each) => pick(each, "cookie", "blockedReasons")));
  page.note(pick((await sent).headers, "Cookie", "Host", "Content-Length", "Origin", "Accept", "Sec-Fetch-Site"));
}, { omit: ["sourcePort"] });

compare("failures have Chromium's names", async (page) => {
  await openWatched(page, `<meta http-equiv="Content-Security-Policy" content="script-src 'none'">`);
  page.watch("Network.loadingFailed", showFailure);
  const other = page.server.otherOrigin;
  for (const [url, init] of [[refusing], ["/broken"], ["/truncated"], ["/redirect"], [`${other}/respond`], [`${other}/respond`, { method: "PUT" }], [`${other}/respond?header=Access-Control-Allow-Origin:http://a`]])
    await load(page, url, init, "Network.loadingFailed");
  for (const script of [`fetch("/stall", { signal: AbortSignal.timeout(50) }).catch(() => {})`, `document.head.append(Object.assign(document.createElement("script"), { src: "/a.js" }))`])
    await Promise.all([page.next("Network.loadingFailed"), page.evaluate(script)]);
  page.watch("Network.loadingFailed", () => null);
  for (const url of [refusing, page.server.url("/respond?status=204")]) await page.call("Page.navigate", { url }, { show: (result) => result.errorText });
});

compare("a preflight is a request of its own", async (page) => {
  await openWatched(page);
  const events = collect(page, "Network.");
  const url = `${page.server.otherOrigin}/respond?header=Access-Control-Allow-Origin:*&header=Access-Control-Allow-Methods:PUT`;
  const answered = page.next("Network.responseReceived", ({ type }) => type === "Fetch");
  await Promise.all([answered, page.next("Network.responseReceived", ({ type }) => type === "Preflight"), page.effect(fetched(url, { method: "PUT" }))]);
  const sent = events.filter(({ params }) => params.request).map(({ params }) => params);
  for (const { request, initiator, ...rest } of sent.toSorted((a, b) => b.request.method.localeCompare(a.request.method)))
    page.note([pick(rest, "requestId", "loaderId", "frameId", "type"), request.method, pick(initiator, "type", "requestId")]);
});

compare("cookies are set, read and deleted", async (page) => {
  const url = await page.open(`${noIcon}<iframe src="${page.server.crossSiteOrigin}/respond"></iframe>`);
  await page.call("Network.setCookie", { name: "a", value: "1", url });
  const expires = Math.floor(Date.now() / 1e8) * 1e5 + 2e5;
  await page.call("Network.setCookies", { cookies: [
    { name: "b", value: "2", domain: "127.0.0.1", path: "/echo", httpOnly: true, sameSite: "Strict", expires },
    { name: "c", value: "3", domain: ".example.test", secure: true },
    { name: "d", value: "4", url: page.server.crossSiteOrigin },
  ] });
  await page.effect("document.cookie");
  page.note((await echoed(page)).headers.cookie);
  await page.call("Network.getCookies", {}, { show: showCookies });
  await page.call("Network.getCookies", { urls: ["https://www.example.test/", page.server.url("/echo")] }, { show: showCookies });
  for (const params of [{ name: "a", url }, { name: "b", domain: "127.0.0.1", path: "/other" }, { name: "c", domain: ".example.test" }, { name: "d" }])
    await page.call("Network.deleteCookies", params);
  for (const bad of [{}, { url: "about:blank" }, { url, name: "a;" }, { url, name: "__Host-a" }, { url, sameSite: "None" }, { url, expires: 1 }])
    await page.call("Network.setCookie", { name: "bad", value: "1", ...bad });
  await page.call("Network.setCookies", { cookies: [{ name: "e", value: "5", url }, { name: "f", value: "6" }] });
  await page.call("Network.getAllCookies", {}, { show: showCookies });
  await page.call("Network.clearBrowserCookies");
  await page.call("Network.getAllCookies");
}, { omit: ["sourcePort", "sourceScheme"] });

compare("extra headers last as long as their session", async (page) => {
  await page.open(noIcon);
  const sessionId = await attachAgain(page);
  await page.setUp("Network.enable", {}, sessionId);
  for (const headers of [{ a: 1 }, { "a b": "1" }, { a: "1\r\nb: 2" }, { "X-Ship": "Fram" }]) await page.call("Network.setExtraHTTPHeaders", { headers }, { sessionId });
  const sent = page.next("Network.requestWillBeSent");
  page.note([(await echoed(page)).headers["x-ship"], lowerCased((await sent).request.headers)["x-ship"]]);
  await page.setUp("Target.detachFromTarget", { sessionId }, null);
  page.note(["x-ship" in (await echoed(page)).headers]);
});

for (const method of ["Network.setUserAgentOverride", "Emulation.setUserAgentOverride"])
  compare(method, async (page) => {
    await page.call(method, { userAgent: "a\nb" });
    await page.call(method, { userAgent: "Fram/1.0", acceptLanguage: "nb-NO,nb", platform: "Deck" });
    await page.open(noIcon);
    page.note(pick((await echoed(page)).headers, "user-agent", "accept-language"));
    await page.effect("[navigator.userAgent, navigator.appVersion, navigator.platform, navigator.language, navigator.languages]");
    await page.effect(`new Promise((resolve) => (new Worker("data:,postMessage(navigator.userAgent)").onmessage = ({ data }) => resolve(data)))`);
    await page.call(method, { userAgent: "" });
    page.note((await echoed(page)).headers["user-agent"].slice(0, 11));
    await page.effect("navigator.userAgent.slice(0, 11)");
  });

compare("the cache's switches", async (page) => {
  await openWatched(page);
  for (const cacheDisabled of [true, false]) {
    await page.call("Network.setCacheDisabled", { cacheDisabled });
    page.note(pick((await echoed(page)).headers, "cache-control", "pragma"));
  }
  await page.call("Network.clearBrowserCache");
  await page.call("Network.setBypassServiceWorker", { bypass: true });
});

compare("blocked URLs", async (page) => {
  await openWatched(page);
  page.watch("Network.loadingFailed", showFailure);
  const rules = [{ urlPattern: "*://*:*/respond?body=kept", block: false }, { urlPattern: "*://127.0.0.1:*/resp*", block: true }];
  for (const params of [{ urls: ["body=k*t"] }, { urlPatterns: rules }, { urls: [] }]) {
    await page.call("Network.setBlockedURLs", params);
    for (const body of ["kept", "other"]) await page.effect(fetched(`/respond?body=${body}`));
  }
  await page.call("Network.setBlockedURLs", { urlPatterns: [{ urlPattern: "respond", block: true }] });
});

compare("network conditions", async (page) => {
  await openWatched(page, "<script>var changes = []; ononline = onoffline = ({ type }) => changes.push(type)</script>");
  page.watch("Network.loadingFailed", showFailure);
  const usual = { latency: 0, downloadThroughput: -1, uploadThroughput: -1 };
  const takesLong = (url) => page.effect(`(async (start) => (await ${fetched(url)}, Date.now() - start > 120))(Date.now())`);
  await page.call("Network.emulateNetworkConditions", { ...usual, offline: true });
  await load(page, "/respond", {}, "Network.loadingFailed");
  await page.effect("navigator.onLine");
  await page.call("Network.emulateNetworkConditions", { ...usual, offline: false, latency: 150 });
  await takesLong("/respond");
  await page.effect("[navigator.onLine, changes.at(-1)]");
  const slow = { ...usual, urlPattern: "*://*:*/respond?*", downloadThroughput: 20_000 };
  await page.call("Network.emulateNetworkConditionsByRule", { offline: false, matchedNetworkConditions: [slow] });
  await takesLong(`/respond?body=${"a".repeat(6000)}`);
  await page.call("Network.emulateNetworkConditionsByRule", { offline: true, matchedNetworkConditions: [{ ...usual, urlPattern: "" }] });
  await load(page, "/respond", {}, "Network.loadingFailed");
});

compare("WebSockets", async (page) => {
  await openWatched(page);
  page.watch("Network.webSocketCreated", (params) => pick(params, "requestId", "url"));
  page.watch("Network.webSocketWillSendHandshakeRequest", ({ request }) => pick(request.headers, "Origin", "Upgrade", "Host"));
  page.watch("Network.webSocketHandshakeResponseReceived", ({ response }) => [response.status, response.statusText, response.headers.Upgrade]);
  for (const event of ["FrameSent", "FrameReceived"]) page.watch(`Network.webSocket${event}`, (params) => !params.response.payloadData.startsWith("{") && params);
  for (const event of ["FrameError", "Closed"]) page.watch(`Network.webSocket${event}`);
  const talk = `const replies = ["Gjøa", new Uint8Array([0, 255])]; new WebSocket("/socket").onmessage = ({ target }) => replies.length ? target.send(replies.shift()) : target.close()`;
  for (const script of [talk, `void new WebSocket("/missing")`]) await Promise.all([page.next("Network.webSocketClosed"), page.evaluate(`${script}; 0`)]);
});

compare("server-sent events", async (page) => {
  await openWatched(page);
  page.watch("Network.requestWillBeSent", (params) => pick(params, "requestId", "type"));
  page.watch("Network.eventSourceMessageReceived");
  await Promise.all([page.next("Network.eventSourceMessageReceived", ({ data }) => data === "two"), page.evaluate(`void new EventSource("/events")`)]);
});

compare("loadNetworkResource", async (page) => {
  await page.open(`${noIcon}<script>document.cookie = "a=1"</script>`);
  const show = ({ resource }) => ({ ...resource, headers: resource.headers?.["content-type"] });
  const loadResource = (url, includeCredentials = false) =>
    page.call("Network.loadNetworkResource", { frameId: page.targetId, url, options: { disableCache: true, includeCredentials } }, { show });
  for (const includeCredentials of [true, false]) {
    const handle = (await loadResource(page.server.url("/redirect?to=/echo"), includeCredentials)).resource.stream;
    await page.call("IO.read", { handle }, { show: ({ data }) => JSON.parse(data).headers.cookie ?? null });
    for (const method of ["IO.read", "IO.close", "IO.read"]) await page.call(method, { handle });
  }
  for (const url of [page.server.url("/respond?status=404"), refusing, "nowhere", "data:,"]) await loadResource(url);
});

compare("blobs as streams", async (page) => {
  for (const type of ["text/plain", "application/x-bytes"]) {
    const { result } = await page.setUp("Runtime.evaluate", { expression: `new Blob(["Fram and Gjøa"], { type: "${type}" })` });
    const handle = `blob:${(await page.setUp("IO.resolveBlob", { objectId: result.objectId })).uuid}`;
    for (const params of [{ size: 4 }, { size: 0 }, {}, {}, { offset: 5, size: 3 }]) await page.call("IO.read", { handle, ...params });
    await page.call("IO.close", { handle });
  }
});

compare("a PDF's stream ends only after its last bytes", async (page) => {
  const { stream: handle } = await page.setUp("Page.printToPDF", { transferMode: "ReturnAsStream" });
  for (const size of [5, 1e6, 1]) await page.call("IO.read", { handle, size }, { show: ({ data, eof }) => [size === 5 ? data : data.length > 0, eof] });
});

compare("the log keeps failed loads for later, until it is cleared", async (page) => {
  await page.open(`${noIcon}<script src="/respond?status=404"></script>`);
  page.watch("Log.entryAdded");
  await page.call("Log.enable");
  await Promise.all([page.next("Log.entryAdded"), page.evaluate(fetched(refusing))]);
  for (const method of ["Log.disable", "Log.clear", "Log.enable"]) await page.call(method);
  page.watch("Log.entryAdded", ({ entry }) => pick(entry, "source", "level"));
  page.watch("Runtime.consoleAPICalled");
  await page.setUp("Runtime.enable");
  await Promise.all([page.next("Log.entryAdded"), page.open(`${noIcon}<meta http-equiv="Content-Security-Policy" content="script-src 'none'"><script>1</script>`)]);
  await page.effect("document.scripts.length");
});

compare("slow handlers are violations", async (page) => {
  await page.open(`${noIcon}<script>function spin() { for (const start = Date.now(); Date.now() - start < 30; ); } addEventListener("tide", spin)</script>`);
  const config = ["handler", "recurringHandler"].map((name) => ({ name, threshold: 10 }));
  await page.call("Log.startViolationsReport", { config });
  await page.setUp("Log.enable");
  page.watch("Log.entryAdded", ({ entry }) => [entry.source, entry.level, entry.text.replace(/\d+/, "N")]);
  await page.call("Log.startViolationsReport", { config });
  for (const script of ["setTimeout(spin)", "requestAnimationFrame(spin)", "dispatchEvent(new Event('tide'))"])
    await Promise.all([page.next("Log.entryAdded"), page.evaluate(script)]);
  await page.call("Log.stopViolationsReport");
  await page.effect("dispatchEvent(new Event('tide'))");
});

compare("issues", async (page) => {
  await openWatched(page);
  await page.call("Audits.enable");
  page.watch("Audits.issueAdded");
  await Promise.all([page.next("Audits.issueAdded"), page.open(page.server.url(`/respond?type=text/html&body=${encodeURIComponent(noIcon)}`))]);
  await Promise.all([page.next("Audits.issueAdded"), page.evaluate(fetched(`${page.server.otherOrigin}/respond`))]);
}, { omit: ["issueId", "clientSecurityState"] });

const keyFolder = mkdtempSync(join(tmpdir(), "skiff-test-"));
const certificate = makeCertificate(keyFolder);
rmSync(keyFolder, { recursive: true });
const secureServer = createServer(certificate, (request, response) => response.end("trusted"));
await once(secureServer.listen(0, "127.0.0.1"), "listening");
after(() => secureServer.close().closeAllConnections());

compare("certificate errors can be ignored", async (page) => {
  await page.open(noIcon);
  const state = page.next("Security.visibleSecurityStateChanged");
  await page.call("Security.enable");
  page.note(await state);
  const url = `https://localhost:${secureServer.address().port}/`;
  await Promise.all([page.next("Page.loadEventFired"), page.call("Page.navigate", { url }, { show: (result) => result.errorText })]);
  await page.call("Security.setIgnoreCertificateErrors", { ignore: true });
  await page.open(`${url}again`);
  await page.effect("document.body.textContent");
  await page.call("Security.disable");
});

compare("DOMStorage", async (page) => {
  await page.open(`${noIcon}<script>localStorage.ship = "Fram"</script>`);
  await page.call("DOMStorage.enable");
  const events = collect(page, "DOMStorage.");
  for (const storageId of [{ securityOrigin: page.server.origin, isLocalStorage: true }, { storageKey: `${page.server.origin}/`, isLocalStorage: false }]) {
    for (const value of ["47", "402"]) await page.call("DOMStorage.setDOMStorageItem", { storageId, key: "tons", value });
    await page.call("DOMStorage.getDOMStorageItems", { storageId }, { show: ({ entries }) => entries.sort() });
    await page.effect("[localStorage.tons, sessionStorage.tons, (sessionStorage.port = 'Oslo')]");
    await page.call("DOMStorage.removeDOMStorageItem", { storageId, key: "tons" });
    await Promise.all([page.next("DOMStorage.domStorageItemsCleared"), page.call("DOMStorage.clear", { storageId })]);
    await page.effect("[localStorage.length, sessionStorage.length]");
  }
  page.note([...new Set(events.map((event) => JSON.stringify([event.method, pick(event.params, "key", "oldValue", "newValue"), pick(event.params.storageId, "storageKey", "isLocalStorage")])))].filter((line) => !line.includes("Fram")).sort());
  for (const storageId of [{ securityOrigin: page.server.otherOrigin }, {}])
    await page.call("DOMStorage.getDOMStorageItems", { storageId: { ...storageId, isLocalStorage: true } });
});
