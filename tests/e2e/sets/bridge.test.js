// Sessions, actions and the destination policy. Receipts are in bridge_receipts.test.js.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";

import { chromiumPath, skiffPath } from "../../../scripts/project.js";
import { engines, skipWithoutChromium } from "../../support/skiff.js";
import { assertFails, descendantsOf, eventually, isAlive, scratchFolder } from "../cli/helpers.js";
import { recorder } from "../tools/actions.js";
import { bookingPage, sha256, startBridge } from "./bridge_client.js";
import { assertDeclares, startSite } from "./helpers.js";

const scratch = scratchFolder();
const loopbackAlias = readFileSync("/etc/hosts", "utf8").match(/^127\.0\.0\.1\s+(?!localhost)([a-z][a-z0-9-]*)$/m)?.[1];
let site, url;
before(async () => {
  site = await startSite();
  url = site.serve(bookingPage);
});
after(() => site.close());

describe("bridge", { concurrency: true }, () => {
  for (const { engine, skip } of engines) describe(`on ${engine}`, { skip, concurrency: 1 }, () => sessionTests(engine));
});

function sessionTests(engine) {
  let bridge;
  // Only the site's first port is allowed.
  before(async () => (bridge = await startBridge(scratch, { engine, args: [], env: { SKIFF_ALLOW_PRIVATE: `other.test, ${new URL(url).host}` } })));
  after(() => bridge.close());
  const act = (...actions) => bridge.call("actions", { actions });
  const results = async (...actions) => {
    const reply = await act(...actions);
    assert.equal(reply.status, "PASS", reply.error);
    return reply.actions.map(({ result }) => result);
  };
  const permissions = engine === "light" ? "0o600" : null;

  test("declares the seven tools", (context) => assertDeclares(context, bridge, "bridge"));

  test("opens a session and reports it", async () => {
    const state = {
      status: "RUNNING",
      page: { href: url, title: "Book", ready: "complete" },
      socket_permissions: permissions,
      binary_sha256: sha256(readFileSync(engine === "light" ? skiffPath : chromiumPath)),
      protocol: "1.3",
      engine,
    };
    assert.deepEqual(await bridge.call("open", { url }), { session_name: "default", ...state });
    assert.deepEqual(await bridge.call("status", { session_name: "default" }), { session_name: "default", ...state });
    assert.deepEqual(await bridge.call("status"), { sessions: { default: state }, session_count: 1 });
    assert.match(await bridge.error("open", { url }), /^ValueError: .*open already/);
  });

  test("runs each kind of action, with trusted input", async () => {
    const next = site.serve("<title>Next</title>");
    const page = site.serve(`${bookingPage}<a id=next href="${next}">Next</a><p hidden>Unseen</p>${recorder("beforeinput", "input", "change", "click")}`);
    assert.deepEqual(
      await results(
        { type: "navigate", url: page },
        { type: "fill", selector: "#from", value: "Oslo" },
        { type: "fill", selector: "#day", value: "fri" },
        { type: "click", selector: "#search" },
        { type: "extract", selector: ".trip" },
        { type: "text", selector: "p, .none" },
        { type: "attribute", selector: ".trip", name: "href" },
        { type: "evaluate", expression: "Promise.resolve(seen)" },
        { type: "evaluate", expression: "undefined" },
      ),
      [
        ...[{ href: page, title: "Book", ready: "complete" }, { selector: "#from", value: "Oslo" }, { selector: "#day", value: "fri" }],
        ...[{ clicked: "#search" }, ["Oslo", "Tromsø"], ["Unseen"], ["/1", null], ["beforeinput", "input", "change", "input", "change", "click"], null],
      ],
    );
    const reply = await act({ type: "click", selector: "#next" });
    assert.deepEqual([reply.page.title, reply.actions[0].step, reply.actions[0].type], ["Next", 1, "click"]);
    assert.ok(reply.cdp_event_count > 0);
  });

  test("the first failure ends a batch, and the session stays", async () => {
    await results({ type: "navigate", url: site.serve("<input readonly><button disabled>Off</button>") });
    const reply = await act({ type: "evaluate", expression: "1" }, { type: "click", selector: "#none" }, { type: "evaluate", expression: "ran = 1" });
    assert.deepEqual([reply.completed, reply.failed_step, reply.error], [[{ step: 1, type: "evaluate", result: 1 }], 2, "RuntimeError: No element: #none"]);
    assert.match((await act({ type: "fill", selector: "input", value: "x" })).error, /^RuntimeError: .*read-only/);
    assert.match((await act({ type: "fill", selector: "button", value: "x" })).error, /^RuntimeError: .*not a text field/);
    assert.match((await act({ type: "click", selector: "button" })).error, /^RuntimeError: .*disabled/);
    assert.match((await act({ type: "evaluate", expression: "ran" })).error, /^RuntimeError: ReferenceError/);
    assert.match((await act({ type: "extract", selector: "p[" })).error, /^ValueError: .*not a valid CSS selector/);
    assert.match((await act({ type: "evaluate", expression: "'x'.repeat(128000)" })).error, /^ValueError: .*128000 bytes/);
  });

  test("a script that never ends is a TimeoutError, and is stopped", async () => {
    assert.match((await act({ type: "evaluate", expression: "for (;;);" })).error, /^TimeoutError/);
    assert.deepEqual(await results({ type: "evaluate", expression: "2" }), [2]);
  });

  test("refuses bad arguments before it acts", async () => {
    const bad = [
      [{ type: "hover", selector: "a" }],
      [{ type: "click" }],
      [{ type: "click", selector: "a", value: "x" }],
      [{ type: "attribute", selector: "a", name: "1st" }],
      [{ type: "fill", selector: "a", value: "x".repeat(10001) }],
      [{ type: "evaluate", expression: "ran = 1" }, { type: "navigate", url: "file:///nowhere" }],
      [{ type: "navigate", url: url.replace("//", "//kim:pw@") }],
      [],
      Array(25).fill({ type: "text", selector: "a" }),
    ];
    for (const actions of bad) assert.match(await bridge.error("actions", { actions }), /^ValueError: /);
    assert.deepEqual(await results({ type: "evaluate", expression: "typeof ran" }), ["undefined"]);
    for (const toolArguments of [{ session_name: "a b" }, { session_name: "absent" }, { verbose: true }])
      assert.match(await bridge.error("status", toolArguments), /^ValueError: /);
  });

  test("private destinations are blocked, however a page reaches for them", async (context) => {
    const forbidden = await startSite();
    context.after(() => forbidden.close());
    const { port } = new URL(forbidden.origin);
    const blocked = (host) => `PermissionError: Destination blocked by policy: ${host} (see --allow-private)`;
    for (const [spelling, host] of [["127.0.0.1"], ["2130706433", "127.0.0.1"], ["0x7f.1", "127.0.0.1"], ["localhost"], ["app.localhost"]])
      assert.equal((await act({ type: "navigate", url: `http://${spelling}:${port}/` })).error, blocked(host ?? spelling));
    assert.equal((await act({ type: "navigate", url: site.url(`/redirect?to=${forbidden.origin}/`) })).error, blocked("127.0.0.1"));

    const target = forbidden.url("/respond");
    const worker = site.url(`/respond?type=text/javascript&body=${encodeURIComponent(`fetch("${target}", {mode: "no-cors"}).then(() => "reached", () => "failed").then(postMessage)`)}`);
    const [, outcomes] = await results(
      { type: "navigate", url: site.serve(`<iframe src="${target}"></iframe><script src="${target}"></script><img src="${target}" onerror=""><a href="${target}">Go</a>`) },
      {
        type: "evaluate",
        expression: `const ends = (it) => new Promise((done) => { it.onerror = () => done("failed"); it.onload = it.onopen = () => done("reached"); });
          const xhr = new XMLHttpRequest(); xhr.open("GET", "${target}"); xhr.send();
          Promise.all([fetch("${target}", {mode: "no-cors"}).then(() => "reached", () => "failed"), ends(xhr), ends(new WebSocket("ws://127.0.0.1:${port}/")),
            new Promise((done) => new Worker("${worker}").onmessage = (event) => done(event.data))])`,
      },
    );
    assert.deepEqual(outcomes, ["failed", "failed", "failed", "failed"]);
    assert.equal((await act({ type: "click", selector: "a" })).error, blocked("127.0.0.1"));
    assert.deepEqual(forbidden.requests, []);
  });

  test("a name is judged by the address that it leads to", { skip: !loopbackAlias && "/etc/hosts has no other name for 127.0.0.1" }, async () => {
    const { error } = await act({ type: "navigate", url: url.replace("127.0.0.1", loopbackAlias) });
    assert.equal(error, `PermissionError: Destination blocked by policy: ${loopbackAlias} (see --allow-private)`);
  });

  test("a run shares nothing with a session, and cleans up", async () => {
    await results({ type: "navigate", url }, { type: "evaluate", expression: "document.cookie = localStorage.a = 'a=1'" });
    const before = readdirSync(bridge.folder);
    const reply = await bridge.call("run", { url, actions: [{ type: "evaluate", expression: "document.cookie + localStorage.length" }] });
    assert.deepEqual([reply.actions[0].result, reply.socket_permissions, reply.browser_version.protocolVersion], ["0", permissions, "1.3"]);
    assert.deepEqual(readdirSync(bridge.folder), before);
  });

  test("a browser that has died is EXITED, and closing leaves nothing", async () => {
    for (const pid of descendantsOf(bridge.pid)) if (isAlive(pid)) process.kill(pid, "SIGKILL");
    const { status, page } = await bridge.call("status", { session_name: "default" });
    assert.deepEqual([status, page], ["EXITED", null]);
    assert.deepEqual(await bridge.call("close"), { session_name: "default", status: "CLOSED", socket_removed: true });
    assert.deepEqual(readdirSync(bridge.folder), []);
    assert.match(await bridge.error("close"), /^ValueError/);
  });
}

test("a light session offers CDP on a private socket, and at most three are open", async (context) => {
  const bridge = await startBridge(scratch);
  context.after(() => bridge.close());
  await bridge.call("open", { url, session_name: "one" });
  const [socketPath] = bridge.sockets();
  assert.deepEqual([socketPath, dirname(socketPath)].map((path) => statSync(path).mode & 0o777), [0o600, 0o700]);
  const headers = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": 13, "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==" };
  const [, socket] = await once(request({ socketPath, path: "/devtools/browser", headers }).end(), "upgrade");
  const command = Buffer.from('{"id":1,"method":"Target.getTargets"}');
  socket.write(Buffer.concat([Buffer.from([0x81, 0x80 | command.length, 0, 0, 0, 0]), command]));
  assert.ok(String((await once(socket, "data"))[0]).includes(url));
  socket.destroy();

  for (const name of ["two", "three"]) await bridge.call("open", { url, session_name: name });
  assert.match(await bridge.error("open", { url, session_name: "four" }), /Three sessions are open/);
  assert.deepEqual(Object.keys(await bridge.call("run", { url })), ["status", "page", "browser_version", "socket_permissions"]);
});

for (const ending of ["end of input", "SIGINT", "SIGTERM"])
  test(`${ending} leaves no process or socket`, async () => {
    const bridge = await startBridge(scratch);
    for (const { engine, skip } of engines) if (!skip && (engine === "light" || ending === "SIGTERM")) await bridge.call("open", { url, engine, session_name: engine });
    const processes = [bridge.pid, ...descendantsOf(bridge.pid)];
    if (ending.startsWith("SIG")) process.kill(bridge.pid, ending);
    else await bridge.close();
    await eventually(() => !processes.some(isAlive), "the processes end");
    assert.deepEqual(readdirSync(bridge.folder), []);
  });

test("an external browser runs only with the right digest", { skip: skipWithoutChromium }, async () => {
  const [binary, trace] = [join(scratch, "browser"), join(scratch, "ran")];
  async function runWith(script, digest) {
    writeFileSync(binary, `#!/bin/sh\necho run >>${trace}\n${script}\n`);
    chmodSync(binary, 0o700);
    writeFileSync(trace, "");
    const actual = sha256(readFileSync(binary));
    const bridge = await startBridge(scratch, { engine: "chromium", env: { LIGHTPANDA_BINARY: binary, LIGHTPANDA_SHA256: digest ?? actual.toUpperCase() } });
    const reply = await bridge.call("open", { url });
    await bridge.close();
    return { ...reply, actual, hasRun: readFileSync(trace, "utf8") !== "" };
  }
  const real = `exec ${chromiumPath} "$@"`;
  const good = await runWith(real);
  assert.deepEqual([good.status, good.binary_sha256], ["RUNNING", good.actual]);
  const changed = await runWith(real, "0".repeat(64));
  assert.deepEqual([changed.error, changed.hasRun], [`RuntimeError: Executable digest mismatch: expected ${"0".repeat(64)}, got ${changed.actual}`, false]);
  for (const digest of ["", "abc"]) assert.match((await runWith(real, digest)).error, /needs LIGHTPANDA_SHA256/);
  assert.match((await runWith("exit 1")).error, /no Chromium.*unset LIGHTPANDA_BINARY and LIGHTPANDA_SHA256/);
});

test("flags that would share state or open a port are refused", async () => {
  for (const flags of [["--port", "0"], ["--profile-dir", scratch], ["--engine", "auto"]]) await assertFails(["mcp", "--tools", "bridge", ...flags], /conflicts with --tools bridge/);
  await assertFails(["mcp", "--tools", "bridge"], /SKIFF_ALLOW_PRIVATE/, { env: { SKIFF_ALLOW_PRIVATE: "a b" } });
});
