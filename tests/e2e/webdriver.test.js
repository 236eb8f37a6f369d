// WebDriver's own rules, on both engines. tests/drivers/selenium compares the commands with chromedriver's.
import assert from "node:assert/strict";
import { createServer } from "node:https";
import { after, before, describe, test } from "node:test";

import { startServe } from "../support/serve.js";
import { startServer } from "../support/server.js";
import { engines } from "../support/skiff.js";
import { eventually, listen, makeCertificate, scratchFolder } from "./cli/helpers.js";

const scratch = scratchFolder();
const securePort = await listen(createServer(makeCertificate(scratch), (request, response) => response.setHeader("content-type", "text/html").end("<title>Secure</title>")));

function clientOf(server) {
  async function send(method, path, body) {
    const response = await fetch(server.origin + path, { method, body: typeof body === "string" ? body : JSON.stringify(body) });
    const { value } = await response.json();
    return response.ok ? value : `${response.status} ${value.error}`;
  }
  async function open(alwaysMatch = {}) {
    const { sessionId, capabilities } = await send("POST", "/session", { capabilities: { alwaysMatch } });
    const to = (method) => (path, body) => send(method, `/session/${sessionId}${path}`, body ?? (method === "POST" ? {} : undefined));
    return { capabilities, get: to("GET"), post: to("POST"), end: () => to("DELETE")("") };
  }
  return { send, open };
}

for (const { engine, skip } of engines) {
  describe(`WebDriver on ${engine}`, { skip }, () => {
    let site, server, client;
    before(async () => {
      [site, server] = await Promise.all([startServer(), startServe({ args: ["--engine", engine] })]);
      client = clientOf(server);
    });
    after(() => (site.close(), server.close()));
    const pageOf = (markup) => site.url(`/respond?type=text/html&body=${encodeURIComponent(markup)}`);

    test("a session matches capabilities, and its end leaves the server running", async () => {
      const create = (capabilities) => client.send("POST", "/wd/hub/session", { capabilities });
      assert.equal(await create({ alwaysMatch: { browserName: "firefox" } }), "500 session not created");
      for (const alwaysMatch of [{ colour: "red" }, { pageLoadStrategy: "soon" }, { timeouts: { script: -1 } }]) assert.equal(await create({ alwaysMatch }), "400 invalid argument");
      const { sessionId, capabilities } = await create({ firstMatch: [{ browserName: "firefox" }, { browserName: "skiff" }] });
      const { Browser } = await (await fetch(`${server.origin}/json/version`)).json();
      assert.deepEqual([capabilities.browserName, capabilities.browserVersion, capabilities.timeouts], ["skiff", Browser, { implicit: 0, pageLoad: 300000, script: 30000 }]);
      assert.equal(await client.send("DELETE", `/session/${sessionId}`), null);
      assert.equal(await client.send("GET", `/session/${sessionId}/url`), "404 invalid session id");
      assert.equal((await client.send("GET", "/status")).ready, true);
    });

    test("bad requests get the standard's errors", async () => {
      const session = await client.open();
      assert.equal(await session.get("/nothing"), "404 unknown command");
      assert.equal(await session.post("/title"), "405 unknown method");
      const pointer = (parameters, ...actions) => ({ actions: [{ type: "pointer", id: "p", parameters, actions }] });
      const bad = [["/url", "{"], ["/url", {}], ["/element", { using: "id", value: "a" }], ["/frame", { id: "a" }], ["/se/file", { file: "AAAA" }], ["/actions", pointer({}, { type: "keyDown" })], ["/cookie", { cookie: { name: "a" } }]];
      for (const [path, body] of bad) assert.equal(await session.post(path, body), "400 invalid argument", path);
      assert.equal(await session.post("/actions", pointer({ pointerType: "pen" })), "500 unsupported operation");
      assert.equal(await session.get("/element/made-up/text"), "404 no such element");
      assert.equal(await session.post("/url", { url: "file:///nowhere" }), "500 unknown error");
      await session.end();
    });

    test("sessions share nothing, and each has its own trust", async () => {
      const [careful, trusting] = await Promise.all([client.open(), client.open({ acceptInsecureCerts: true })]);
      await careful.post("/url", { url: site.url("/respond?header=Set-Cookie:a=1") });
      await trusting.post("/url", { url: site.url("/respond") });
      assert.deepEqual([(await careful.get("/cookie")).length, await trusting.get("/cookie")], [1, []]);
      const url = `https://localhost:${securePort}/`;
      await trusting.post("/url", { url });
      assert.deepEqual([await trusting.get("/title"), await careful.post("/url", { url })], ["Secure", "400 insecure certificate"]);
      await Promise.all([careful.end(), trusting.end()]);
    });

    test("the load strategy and the prompt behaviour are kept", async () => {
      const [eager, none] = await Promise.all([client.open({ pageLoadStrategy: "eager", unhandledPromptBehavior: "ignore" }), client.open({ pageLoadStrategy: "none" })]);
      assert.equal(await none.post("/url", { url: site.url("/stall") }), null);
      await eager.post("/url", { url: pageOf("<iframe src=/stall></iframe>") });
      const run = (script) => eager.post("/execute/sync", { script, args: [] });
      assert.equal(await run("return document.readyState"), "interactive");
      assert.equal(await run("return confirm('Sure?')"), null);
      assert.deepEqual([await eager.get("/title"), await eager.get("/alert/text")], ["500 unexpected alert open", "Sure?"]);
      await Promise.all([eager.end(), none.end()]);
    });

    test("actions drag, and a script that never ends is stopped", async () => {
      const session = await client.open({ timeouts: { script: 200 } });
      await session.post("/url", { url: pageOf("<p draggable=true>Crate<p ondragover='event.preventDefault()' ondrop='document.title = `Dropped`'>Hold") });
      const [crate, hold] = await session.post("/elements", { using: "tag name", value: "p" });
      const move = (origin) => ({ type: "pointerMove", origin, x: 0, y: 0 });
      await session.post("/actions", { actions: [{ type: "pointer", id: "p", actions: [move(crate), { type: "pointerDown", button: 0 }, move(hold), { type: "pointerUp", button: 0 }] }] });
      assert.equal(await session.post("/execute/sync", { script: "for (;;);", args: [] }), "500 script timeout");
      assert.equal(await session.get("/title"), "Dropped");
      await session.end();
    });
  });
}

test("an idle session is closed, and --protocol cdp serves none", async () => {
  const [brief, cdpOnly] = await Promise.all([startServe({ args: ["--http-session-timeout", "1"] }), startServe({ args: ["--protocol", "cdp"] })]);
  const session = await clientOf(brief).open();
  await eventually(async () => (await (await fetch(`${brief.origin}/metrics`)).text()).includes("skiff_webdriver_sessions 0"), "the session closes");
  assert.equal(await session.get("/url"), "404 invalid session id");
  assert.equal((await fetch(`${cdpOnly.origin}/status`)).status, 404);
  await Promise.all([brief.close(), cdpOnly.close()]);
});
