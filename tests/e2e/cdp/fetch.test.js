// The Fetch domain, against Chromium's.
import { createHash } from "node:crypto";

import { differential } from "../../support/differential.js";
import { closedPort } from "../cli/helpers.js";
import { attachAgain, base64, collect, fetched, noIcon, pick } from "./network_helpers.js";

const md5 = (...parts) => createHash("md5").update(parts.join(":")).digest("hex");

function digestProtected({ headers: { authorization = "" }, url }, response) {
  const isRight = authorization.includes(md5(md5("roald", "polar", "secret"), "n", md5("GET", url)));
  response.writeHead(isRight ? 200 : 401, { "www-authenticate": 'Digest realm="polar", nonce="n"' }).end(isRight ? "let in" : "kept out");
}

const compare = differential({ routes: { "/digest": digestProtected } });
const refusing = `http://127.0.0.1:${await closedPort()}/`;

function showPause({ request, responseHeaders, ...rest }) {
  const shown = pick(request, "url", "method", "postData", "hasPostData", "postDataEntries");
  return { ...rest, request: shown, headers: pick(request.headers, "Cookie", "Referer", "X-Ship"), responseHeaders: responseHeaders?.filter(({ name }) => name !== "Date") };
}

async function intercept(page, params = {}) {
  await page.open(noIcon);
  await page.setUp("Network.enable");
  await page.call("Fetch.enable", params);
  page.watch("Fetch.requestPaused", showPause);
  page.watch("Fetch.authRequired", showPause);
}

/** Starts an expression, and waits for the request that it makes to pause. */
async function pause(page, expression) {
  const paused = page.next("Fetch.requestPaused");
  const outcome = page.evaluate(expression);
  return { requestId: (await paused).requestId, outcome };
}

/** Sends a command, and waits for the pause that follows it. The two may be answered in either order. */
const until = async (page, event, method, params) => (await Promise.all([page.next(event), page.setUp(method, params)]))[0];

compare("a request goes on, as it was or changed", async (page) => {
  await intercept(page);
  await page.evaluate(`document.cookie = "a=1"`);
  const changes = { url: page.server.url("/echo?changed"), method: "PUT", postData: base64("new"), headers: [{ name: "X-Ship", value: "Maud" }] };
  for (const change of [{}, changes]) {
    const { requestId, outcome } = await pause(page, fetched("/echo", { method: "POST", body: "old", headers: { "X-Ship": "Fram" } }));
    await page.call("Fetch.continueRequest", { requestId, ...change });
    const { headers, ...rest } = JSON.parse((await outcome)[1]);
    page.note([rest, pick(headers, "x-ship", "cookie", "content-type", "referer", "sec-fetch-mode")]);
    await page.call("Fetch.continueRequest", { requestId });
  }
});

compare("a request is answered by the client", async (page) => {
  await intercept(page);
  const headers = [{ name: "Content-Type", value: "text/plain" }, { name: "Set-Cookie", value: "mock=1" }];
  for (const answer of [{ responseCode: 201, responseHeaders: headers, body: base64("Gjøa") }, { responseCode: 299, responsePhrase: "Odd", binaryResponseHeaders: base64("a: 1\0b: 2") }]) {
    const { requestId, outcome } = await pause(page, `fetch("/stall").then(async (answer) => [answer.status, answer.statusText, [...answer.headers], await answer.text(), document.cookie])`);
    await page.call("Fetch.fulfillRequest", { requestId, ...answer });
    page.note(await outcome);
  }
});

compare("each hop of a redirect pauses", async (page) => {
  await intercept(page);
  const { requestId, outcome } = await pause(page, fetched("/stall"));
  const second = await until(page, "Fetch.requestPaused", "Fetch.fulfillRequest", { requestId, responseCode: 302, responseHeaders: [{ name: "Location", value: "/respond?body=there" }] });
  await page.call("Fetch.continueRequest", { requestId: second.requestId });
  page.note(await outcome);
});

compare("a request fails for the client's reason", async (page) => {
  await intercept(page);
  for (const errorReason of ["Failed", "Aborted", "TimedOut", "AccessDenied", "ConnectionClosed", "NameNotResolved", "InternetDisconnected", "BlockedByClient", "BlockedByResponse"]) {
    const { requestId, outcome } = await pause(page, fetched("/respond"));
    page.note(pick(await until(page, "Network.loadingFailed", "Fetch.failRequest", { requestId, errorReason }), "errorText", "canceled", "blockedReason"));
    page.note(await outcome);
  }
});

compare("navigations are answered and failed", async (page) => {
  await intercept(page);
  const answers = [
    ["Fetch.fulfillRequest", { responseCode: 200, responseHeaders: [{ name: "Content-Type", value: "text/html" }], body: base64(noIcon) }],
    ["Fetch.failRequest", { errorReason: "Aborted" }],
  ];
  for (const [method, answer] of answers) {
    const paused = page.next("Fetch.requestPaused");
    const stopped = page.next("Page.frameStoppedLoading");
    const navigated = page.setUp("Page.navigate", { url: page.server.url(`/stall?${method}`) });
    await page.call(method, { requestId: (await paused).requestId, ...answer });
    page.note(pick(await navigated, "errorText"));
    await stopped;
    await page.effect("location.href");
  }
});

compare("bad answers are refused, and the request stays paused", async (page) => {
  await page.call("Fetch.continueRequest", { requestId: "none" });
  for (const params of [{ patterns: [], handleAuthRequests: true }, { patterns: [{ resourceType: "Ship" }] }, { patterns: [{ requestStage: "Late" }] }])
    await page.call("Fetch.enable", params);
  await intercept(page);
  const { requestId, outcome } = await pause(page, fetched("/respond?body=whole"));
  const bad = [
    ["continueRequest", { requestId: "none" }],
    ["continueRequest", { headers: [{ name: "a b", value: "" }] }],
    ["continueRequest", { headers: [{ name: "a", value: "1\r\nb: 2" }] }],
    ["continueRequest", { headers: [{ name: "Host", value: "a" }] }],
    ["continueRequest", { postData: "*" }],
    ["continueResponse", { responseCode: 200 }],
    ["fulfillRequest", { responseCode: 999 }],
    ["failRequest", { errorReason: "Tide" }],
    ["getResponseBody", {}],
    ["takeResponseBodyAsStream", {}],
  ];
  for (const [method, params] of bad) await page.call(`Fetch.${method}`, { requestId, ...params });
  await page.call("Fetch.disable");
  page.note(await outcome);
});

compare("patterns choose by URL and type, and make images load", async (page) => {
  await intercept(page, { patterns: [{ urlPattern: "*/respond\\?body=a?c" }, { resourceType: "Image" }] });
  page.socket.on("message", ({ id, method, params }) => id === undefined && method === "Fetch.requestPaused" && page.setUp("Fetch.continueRequest", pick(params, "requestId")));
  for (const body of ["abc", "ac", "abbc"]) await page.effect(fetched(`/respond?body=${body}`));
  await page.open(`${noIcon}<img src="/respond?picture">`);
});

compare("a response is read, replaced and streamed", async (page) => {
  await intercept(page, { patterns: [{ requestStage: "Response" }] });
  const responseHeaders = [{ name: "X-Ship", value: "Maud" }];
  for (const [method, params] of [["continueResponse"], ["continueResponse", { responseCode: 202, responseHeaders }], ["fulfillRequest", { responseCode: 200, body: base64("other") }], ["failRequest", { errorReason: "Failed" }]]) {
    const { requestId, outcome } = await pause(page, fetched("/respond?body=Fram"));
    if (method !== "continueResponse" || !params) await page.call("Fetch.getResponseBody", { requestId });
    await page.call(`Fetch.${method}`, { requestId, ...params });
    page.note(await outcome);
  }
  const streamed = await pause(page, fetched("/respond?body=Fram"));
  const { stream: handle } = await page.call("Fetch.takeResponseBodyAsStream", pick(streamed, "requestId"));
  for (const params of [{ offset: 1 }, { size: 3 }, {}, {}]) await page.call("IO.read", { handle, ...params });
  await page.call("Fetch.getResponseBody", pick(streamed, "requestId"));
  await page.call("Fetch.fulfillRequest", { requestId: streamed.requestId, responseCode: 200, body: base64("back") });
  page.note(await streamed.outcome);
  const failing = await pause(page, fetched(refusing));
  await page.call("Fetch.continueRequest", pick(failing, "requestId"));
  page.note(await failing.outcome);
});

for (const path of ["/protected", "/digest"])
  compare(`a challenge from ${path} is cancelled, answered and remembered`, async (page) => {
    await intercept(page, { handleAuthRequests: true });
    const details = collect(page, "Network.responseReceivedExtraInfo");
    for (const response of ["CancelAuth", "ProvideCredentials"]) {
      const { requestId, outcome } = await pause(page, fetched(path));
      await until(page, "Fetch.authRequired", "Fetch.continueRequest", { requestId });
      await page.call("Fetch.continueWithAuth", { requestId, authChallengeResponse: { response: "Perhaps" } });
      await page.call("Fetch.continueWithAuth", { requestId, authChallengeResponse: { response, username: "roald", password: "secret" } });
      page.note(await outcome);
    }
    await page.call("Fetch.disable");
    await page.effect(fetched(path));
    const shown = page.next("Network.responseReceivedExtraInfo", ({ statusCode }) => statusCode === 201);
    page.note(JSON.parse((await page.evaluate(fetched("/echo?status=201", { method: "POST", body: "whole" })))[1]).body);
    await shown;
    page.note(details.map(({ params }) => params.statusCode));
  });

compare("synchronous requests and those of workers pause too", async (page) => {
  await intercept(page, { patterns: [{ urlPattern: "*/stall" }] });
  page.watch("Fetch.requestPaused", ({ request, resourceType }) => [request.url, resourceType]);
  const inWorker = `fetch("${page.server.url("/stall")}").then((answer) => answer.text()).then(postMessage)`;
  for (const expression of [
    `((request) => (request.open("GET", "/stall", false), request.send(), request.responseText))(new XMLHttpRequest())`,
    `new Promise((resolve) => (new Worker(URL.createObjectURL(new Blob([${JSON.stringify(inWorker)}]))).onmessage = ({ data }) => resolve(data)))`,
  ]) {
    const { requestId, outcome } = await pause(page, expression);
    await page.setUp("Fetch.fulfillRequest", { requestId, responseCode: 200, body: base64("mocked") });
    page.note(await outcome);
  }
});

compare("a session that ends lets its requests go", async (page) => {
  await page.open(noIcon);
  const sessionId = await attachAgain(page);
  await page.setUp("Fetch.enable", {}, sessionId);
  const { outcome } = await pause(page, fetched("/respond?body=free"));
  await page.setUp("Target.detachFromTarget", { sessionId }, null);
  page.note(await outcome);
  await page.effect(fetched("/respond?body=later"));
});

compare("the browser's session intercepts for every page", async (page) => {
  await page.call("Fetch.enable", { patterns: [{ urlPattern: "*/stall" }] }, { sessionId: null });
  await page.open(noIcon);
  const { requestId, outcome } = await pause(page, fetched("/stall"));
  await page.call("Fetch.fulfillRequest", { requestId, responseCode: 200, body: base64("mocked") }, { sessionId: null });
  page.note(await outcome);
});
