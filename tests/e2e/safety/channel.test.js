// What the host lets an engine process do that no longer keeps to the rules.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { plainEnvironment } from "../../../scripts/project.js";
import { startServer } from "../../support/server.js";
import { scratchFolder } from "../cli/helpers.js";
import { header, installWithMockEngine, startHost } from "./mock_engine.js";

const server = await startServer({ routes: { "/": "The page" } });
after(() => server.close());
const { origin: own, crossSiteOrigin: foreign } = server;
const program = installWithMockEngine(scratchFolder(), "cdp_pipe");

/** A tab at `own`, beside one at `foreign` that has a cookie and an item. */
async function startNeighbours(t) {
  const host = startHost(t, program);
  const neighbour = await host.openTab();
  await neighbour.navigate(`${foreign}/respond?header=Set-Cookie: token=secret; SameSite=Strict`);
  neighbour.notify("storage.change", { origin: foreign, kind: "local", key: "token", value: "secret" });
  await neighbour.settle();
  const tab = await host.openTab();
  await tab.navigate(`${own}/`);
  return { host, tab, neighbour };
}

const breaches = {
  "a message of no known type": (tab) => tab.socket.write(header("Unknown", 0, 0)),
  "a message over the size limit": (tab) => tab.socket.write(header("Cdp", 0, 2 ** 31)),
  "a message that only the host may send": (tab) => tab.send("Start", 0, {}),
  "a call that is not JSON": (tab) => tab.send("Call", 1, "{"),
  "a notice that is not JSON": (tab) => tab.send("Notice", 0, "{"),
  "the id of an open call": (tab) => [1, 1].forEach((id) => tab.send("Call", id, { method: "http.fetch", params: { url: `${own}/stall`, method: "GET" } })),
  "a claim to a document that nobody left": (tab) => tab.send("Call", 1, { method: "http.adopt" }),
};

test("a process that breaks the protocol is ended, alone", async (t) => {
  const host = startHost(t, program);
  const bystander = await host.openTab();
  for (const [name, breach] of Object.entries(breaches)) {
    const tab = await host.openTab();
    const asked = tab.ask("Runtime.enable");
    await tab.heard(({ type }) => type === "Cdp");
    breach(tab);
    await assert.rejects(asked, /Target crashed/, name);
    assert.match(host.output(), new RegExp(`broke the protocol[^\n]*${tab.sessionId}`), name);
  }
  assert.equal(await bystander.bodyOf(await bystander.navigate(`${own}/`)), "The page");
});

test("a process reaches the cookies and storage only of origins whose documents it was given", async (t) => {
  const { tab, neighbour } = await startNeighbours(t);
  const asks = (origin) => ({
    "cookies.get": { url: `${origin}/`, siteForCookies: origin },
    "cookies.set": { url: `${origin}/`, siteForCookies: origin, cookie: "planted=1" },
    "storage.load": { origin, kind: "local" },
    "records.list": { origin, area: "indexeddb" },
    "records.read": { origin, area: "indexeddb", name: "notes" },
    "records.write": { origin, area: "indexeddb", name: "notes", header: "" },
    "records.remove": { origin, area: "indexeddb", name: "notes" },
    "locks.request": { origin, name: "notes" },
    "permissions.query": { origin, name: "geolocation" },
  });
  // A script of another origin, or a redirect through it, is no document of it.
  await tab.fetch(`${foreign}/`, { destination: "script" });
  await tab.fetch(`${foreign}/redirect?to=/`, { destination: "iframe" });
  for (const origin of [foreign, server.otherOrigin, "file://"])
    for (const [method, params] of Object.entries(asks(origin))) assert.equal((await tab.call(method, params)).error?.kind, "SecurityError", `${method} ${origin}`);
  for (const [method, params] of Object.entries(asks(own))) assert.equal((await tab.call(method, params)).error, undefined, method);
  assert.equal((await tab.call("websocket.open", { url: foreign.replace("http", "ws"), initiator: foreign })).error.kind, "SecurityError");

  neighbour.notify("broadcast.listen", { origin: foreign });
  await neighbour.settle();
  tab.notify("storage.change", { origin: foreign, kind: "local", key: "token", value: "planted" });
  tab.notify("broadcast.post", { origin: foreign, name: "news" });
  await tab.settle();
  assert.deepEqual((await neighbour.call("storage.load", { origin: foreign, kind: "local" })).result.items, [["token", "secret"]]);
  assert.deepEqual(neighbour.received.filter(({ type }) => type === "Notice"), []);
});

test("a process cannot pose as another site's first party, or choose its cookies", async (t) => {
  const { tab, neighbour } = await startNeighbours(t);
  const claims = { siteForCookies: foreign, initiator: foreign, headers: [["Cookie", "chosen=1"]] };
  const cookieFrom = async (sender) => JSON.parse(await sender.bodyOf(await sender.fetch(`${foreign}/echo`, claims))).headers.cookie;
  assert.equal(await cookieFrom(neighbour), "token=secret");
  assert.equal(await cookieFrom(tab), undefined);
});

test("an HttpOnly cookie never reaches a process, and no context sees another's", async (t) => {
  const host = startHost(t, program);
  const tab = await host.openTab();
  await tab.navigate(`${own}/respond?header=Set-Cookie: hidden=h0me; HttpOnly&header=Set-Cookie: shown=1`);
  tab.notify("storage.change", { origin: own, kind: "local", key: "port", value: "Oban" });
  const stored = async (asker) => [
    (await asker.call("cookies.get", { url: own, siteForCookies: own })).result.cookie,
    (await asker.call("storage.load", { origin: own, kind: "local" })).result.items,
  ];
  assert.deepEqual(await stored(tab), ["shown=1", [["port", "Oban"]]]);
  assert.doesNotMatch(JSON.stringify(tab.received), /h0me/);

  const stranger = await host.openTab((await host.call("Target.createBrowserContext")).browserContextId);
  await stranger.navigate(`${own}/`);
  assert.deepEqual(await stored(stranger), ["", []]);
  const echoed = await stranger.fetch(`${own}/echo`, { targetId: tab.targetId, siteForCookies: own });
  assert.equal(JSON.parse(await stranger.bodyOf(echoed)).headers.cookie, undefined);
});

test("a process speaks only in its own tab's sessions, and only of its own page", async (t) => {
  const { host, tab, neighbour } = await startNeighbours(t);
  const asked = neighbour.ask("Runtime.evaluate", { expression: "1" });
  const { json: command } = await neighbour.heard(({ type }) => type === "Cdp");
  const forged = { mark: "forged" };
  for (const { sessionId } of [neighbour, tab]) tab.send("Cdp", 0, { id: command.id, result: forged, sessionId });
  for (const sessionId of [neighbour.sessionId, undefined]) tab.send("Cdp", 0, { method: "Page.loadEventFired", params: forged, sessionId });
  for (const method of ["Target.attachedToTarget", "Browser.downloadProgress", "Fetch.requestPaused", "Inspector.targetCrashed"])
    tab.send("Cdp", 0, { method, params: forged, sessionId: tab.sessionId });
  tab.send("Cdp", 0, `{"method":"Page.loadEventFired","params":{"mark":"forged"},"sessionId":"${tab.sessionId}","sessionId":"${neighbour.sessionId}"}`);
  tab.send("Cdp", 0, `{"method":"\\u0054arget.targetDestroyed","params":{"mark":"forged"},"sessionId":"${tab.sessionId}"}`);
  tab.send("Cdp", 0, { method: "Page.loadEventFired", params: { mark: "honest" }, sessionId: tab.sessionId });

  tab.notify("window.show", { targetId: neighbour.targetId, url: `${own}/forged`, isNavigation: true });
  for (const { targetId } of [neighbour, tab]) tab.notify("window.close", { targetId });
  tab.notify("window.popup", { targetId: neighbour.targetId, openerId: tab.targetId });
  tab.notify("window.popup", { targetId: "A".repeat(32), openerId: neighbour.targetId });
  tab.notify("window.open", { url: "file:///forged" });
  assert.match((await tab.fetch(`${own}/`, { topLevelNavigation: true, targetId: neighbour.targetId })).error.message, /no such tab/);

  neighbour.send("Cdp", 0, { id: command.id, result: { mark: "own" }, sessionId: neighbour.sessionId });
  assert.deepEqual(await asked, { mark: "own" });
  const { targetInfos } = await host.call("Target.getTargets");
  assert.deepEqual(new Map(targetInfos.map(({ targetId, openerId }) => [targetId, openerId])), new Map([[neighbour.targetId], [tab.targetId]]));
  assert.match(host.output(), /honest/);
  assert.doesNotMatch(host.output(), /forged/);
});

test("another site's document goes only to a fresh process", async (t) => {
  const { host, tab } = await startNeighbours(t);
  const offer = await tab.navigate(`${foreign}/`);
  assert.equal(offer.result.freshProcess, true);
  assert.equal((await tab.call("storage.load", { origin: foreign, kind: "local" })).error.kind, "SecurityError");
  const arriving = host.nextProcess();
  tab.notify("process.leave", { targetId: tab.targetId, state: {} });
  const [fresh] = await Promise.all([arriving, once(tab.socket, "close")]);
  assert.equal(await fresh.bodyOf(await fresh.call("http.adopt")), "The page");
  assert.equal((await fresh.call("storage.load", { origin: own, kind: "local" })).error.kind, "SecurityError");
  assert.deepEqual(tab.received.filter(({ type, id }) => type === "Data" && id === offer.id), []);
});

test("a web page's process gets no file, not even while its tab goes to a local page", async (t) => {
  const folder = scratchFolder();
  const [page, secret] = ["page.html", "secret.js"].map((name) => (writeFileSync(join(folder, name), "local"), `file://${folder}/${name}`));
  const skiff = installWithMockEngine(folder, "skiff");
  const arriving = skiff.nextProcess();
  const child = spawn(skiff.path, ["fetch", page], { env: plainEnvironment, stdio: "ignore" });
  t.after(() => (child.kill(), once(child, "close")));
  const tab = await arriving;
  await tab.navigate(`${own}/`);
  assert.match((await tab.navigate(secret)).error.message, /may not load file:/);
  assert.equal((await tab.navigate(page)).result.freshProcess, true);
  assert.match((await tab.fetch(secret, { destination: "script" })).error.message, /may not load file:/);
});
