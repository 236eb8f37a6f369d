// `skiff serve` as a server: its endpoints, its flags, and clients that misbehave.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { root } from "../../../scripts/project.js";
import { supportTable } from "../../../scripts/protocol/support_table.js";
import { CdpSocket } from "../../support/cdp_socket.js";
import { startServe } from "../../support/serve.js";
import { startServer } from "../../support/server.js";
import { engines, runSkiff, spawnSkiff } from "../../support/skiff.js";
import { childrenOf } from "../cli/helpers.js";

const site = await startServer({ routes: { "/page": "<title>Harbour</title><script>var early = window.marked</script>" } });
const scratch = mkdtempSync(join(tmpdir(), "skiff-test-"));
after(() => (site.close(), rmSync(scratch, { recursive: true })));

async function serve(t, ...args) {
  const server = await startServe({ args });
  t.after(() => server.close());
  return server;
}

async function until(isTrue) {
  for (const end = Date.now() + 30_000; !(await isTrue()); await sleep(10)) assert.ok(Date.now() < end, `never true: ${isTrue}`);
}

/** Gives `{status, body}`, or `{status, socket}` after an upgrade. */
function http(options, path) {
  return new Promise((resolve, reject) =>
    request({ host: "127.0.0.1", agent: false, ...options, path }, async (response) => resolve({ status: response.statusCode, body: await text(response) }))
      .on("upgrade", (response, socket) => resolve({ status: 101, socket: socket.on("error", () => {}) }))
      .on("error", reject)
      .end(options.body),
  );
}
const json = async ({ port }, path, method) => JSON.parse((await http({ port, method }, path)).body);
const upgradeHeaders = { connection: "Upgrade", upgrade: "websocket", "sec-websocket-version": 13, "sec-websocket-key": "any key" };
const upgrade = ({ port }, headers = {}, path = "/devtools/browser") => http({ port, headers: { ...upgradeHeaders, ...headers } }, path);

/** A client's text frame, with a mask of zeros. */
function frame(payload) {
  const bytes = Buffer.from(payload);
  return Buffer.concat([Buffer.from([0x81, 0xfe, bytes.length >> 8, bytes.length & 0xff, 0, 0, 0, 0]), bytes]);
}

async function announcement(child) {
  let log = "";
  while (!/listening on \S+\n/.test(log)) log += (await once(child.stderr, "data"))[0];
  return /listening on (\S+)\n/.exec(log)[1];
}

/** A page at /page, in a context of the socket's own unless it is `shared`. */
async function openPage(socket, { shared = false } = {}) {
  const context = shared ? {} : await socket.call("Target.createBrowserContext", { disposeOnDetach: true });
  const { targetId } = await socket.call("Target.createTarget", { url: "about:blank", ...context });
  const { sessionId } = await socket.call("Target.attachToTarget", { targetId, flatten: true });
  await socket.call("Page.enable", {}, sessionId);
  await Promise.all([socket.next("Page.loadEventFired", (params, from) => from === sessionId, 120_000), socket.call("Page.navigate", { url: site.url("/page") }, sessionId)]);
  return { targetId, sessionId, value: async (expression) => (await socket.call("Runtime.evaluate", { expression }, sessionId)).result.value };
}

const tabProcesses = (server) => childrenOf(server.pid).flatMap(childrenOf).length;

for (const { engine, skip } of engines) {
  test(`${engine}: discovery, page sockets, a browser of one's own, and Browser.close`, { skip }, async (t) => {
    const server = await serve(t, "--engine", engine);
    const version = await json(server, "/json/version/");
    const browser = await CdpSocket.connect(version.webSocketDebuggerUrl);
    const { product, userAgent } = await browser.call("Browser.getVersion");
    assert.deepEqual([version.Browser, version["User-Agent"]], [product, userAgent]);
    assert.deepEqual((await json(server, "/json")).map(({ type, url }) => [type, url]), [["page", "about:blank"]]);
    assert.ok((await json(server, "/json/protocol")).domains.some(({ domain }) => domain === "LP"));

    assert.equal((await http(server, "/json/new")).status, 405);
    const opened = await json(server, `/json/new?${site.url("/page")}`, "PUT");
    await until(async () => (await json(server, "/json/list")).some(({ id, title }) => id === opened.id && title === "Harbour"));
    const page = await CdpSocket.connect(opened.webSocketDebuggerUrl);
    assert.equal((await page.call("Runtime.evaluate", { expression: "document.cookie = 'shared=1'; navigator.userAgent" })).result.value, userAgent);
    assert.equal((await page.call("Target.getTargetInfo")).targetInfo.targetId, opened.id);
    assert.equal((await http(server, `/json/activate/${opened.id}`)).status, 200);

    const own = await CdpSocket.connect(`ws://127.0.0.1:${server.port}/`);
    assert.equal(await (await openPage(own, { shared: true })).value("document.cookie"), "");
    assert.equal((await json(server, "/json")).length, 2);
    own.close();

    await Promise.all([page.next("Inspector.detached"), http(server, `/json/close/${opened.id}`)]);
    assert.equal((await http(server, `/json/close/${opened.id}`)).status, 404);
    assert.equal((await upgrade(server, {}, `/devtools/page/${opened.id}`)).status, 404);

    const { targetId } = await openPage(browser, { shared: true });
    await Promise.all([once(browser.socket, "close"), browser.call("Browser.close")]);
    await until(async () => (await json(server, "/json")).every(({ id }) => id !== targetId));
    await until(async () => (await json(server, "/json")).length === 1);
    assert.deepEqual(await json(server, "/json/version"), version);
    assert.deepEqual(await server.close(), [0, null]);
  });
}

test("the page in front is listed first", async (t) => {
  const server = await serve(t);
  const [first] = await json(server, "/json");
  const second = await json(server, "/json/new", "PUT");
  const order = async () => (await json(server, "/json")).map(({ id }) => id);
  assert.deepEqual(await order(), [second.id, first.id]);
  await (await CdpSocket.connect(first.webSocketDebuggerUrl)).call("Page.bringToFront");
  assert.deepEqual(await order(), [first.id, second.id]);
});

test("a new page waits for its debugger, or until that client leaves", async (t) => {
  const server = await serve(t);
  const [holder, other] = await Promise.all([CdpSocket.connect(server.wsUrl), CdpSocket.connect(server.wsUrl)]);
  await holder.call("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: true, flatten: true });
  const { targetId } = await other.call("Target.createTarget", { url: site.url("/page?held") });
  const { sessionId } = await other.call("Target.attachToTarget", { targetId, flatten: true });
  await other.call("Page.enable", {}, sessionId);
  await other.call("Page.addScriptToEvaluateOnNewDocument", { source: "var marked = 'in time'" }, sessionId);
  assert.ok(!site.requests.some(({ url }) => url.endsWith("held")));
  await Promise.all([other.next("Page.loadEventFired"), holder.close()]);
  assert.equal((await other.call("Runtime.evaluate", { expression: "early" }, sessionId)).result.value, "in time");
});

test("--download-dir holds unless a client names another, and no download replaces or hides a file", async (t) => {
  const [folder, other] = ["default-", "other-"].map((name) => mkdtempSync(join(scratch, name)));
  const server = await serve(t, "--download-dir", folder);
  const socket = await CdpSocket.connect(server.wsUrl);
  const { sessionId } = await openPage(socket, { shared: true });
  async function download(name) {
    const url = site.url(`/respond?${new URLSearchParams({ body: "Fram", header: `Content-Disposition: attachment; filename="${name}"` })}`);
    await Promise.all([socket.next("Page.downloadProgress", ({ state }) => state === "completed"), socket.call("Page.navigate", { url }, sessionId)]);
  }
  const visitor = await socket.call("Target.attachToBrowserTarget");
  await socket.call("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: other }, visitor.sessionId);
  await download("visitor.txt");
  await socket.call("Target.detachFromTarget", visitor);
  for (const name of ["a.txt", "a.txt", ".profile", "../up.txt"]) await download(name);
  assert.deepEqual([readdirSync(other), readdirSync(folder).sort()], [["visitor.txt"], ["_._up.txt", "_profile", "a (1).txt", "a.txt"]]);
});

test("tokens, origins and host names guard the server", async (t) => {
  const server = await serve(t, "--token", "open sesame", "--allow-origin", "http://tool.test", "--advertise-host", "skiff.test");
  const { port } = server;
  const authorization = "Bearer open sesame";
  assert.equal((await http(server, "/healthz")).status, 200);
  for (const path of ["/json/version", "/metrics"]) assert.equal((await http(server, path)).status, 401);
  const { webSocketDebuggerUrl } = await json(server, "/json/version?token=open%20sesame");
  assert.match(webSocketDebuggerUrl, new RegExp(`^ws://skiff.test:${port}/devtools/browser/.*\\?token=open%20sesame$`));
  const statuses = [];
  for (const headers of [{}, { origin: "http://tool.test" }, { host: "skiff.test" }, { origin: "http://other.test" }, { host: "other.test" }, { authorization: "Bearer wrong" }])
    statuses.push((await upgrade(server, { authorization, ...headers })).status);
  assert.deepEqual(statuses, [101, 101, 101, 403, 403, 401]);
  assert.match((await http({ port, headers: { authorization } }, "/metrics")).body, /^skiff_pages 1$/m);
  const socket = await CdpSocket.connect(webSocketDebuggerUrl.replace("skiff.test", "127.0.0.1"));
  assert.deepEqual((await socket.call("Browser.getBrowserCommandLine")).arguments.slice(1), ["--port", "--token", "--allow-origin", "--advertise-host"]);
});

test("limits on connections and messages", async (t) => {
  const limits = { "max-connections": 1, "max-pending-connections": 1, "max-message-size": 200, "max-http-message-size": 10 };
  const server = await serve(t, ...Object.entries(limits).map(([name, value]) => `--cdp-${name}=${value}`));
  assert.equal((await http({ port: server.port, method: "PUT", body: "more than ten bytes" }, "/json/new")).status, 413);
  const live = await CdpSocket.connect(server.wsUrl);
  const queued = CdpSocket.connect(server.wsUrl);
  await until(async () => /^skiff_cdp_connections 2$/m.test((await http(server, "/metrics")).body));
  assert.equal((await upgrade(server)).status, 503);
  const [[{ code }]] = await Promise.all([once(live.socket, "close"), live.send("Browser.getVersion", { padding: "x".repeat(200) })]);
  assert.equal(code, 1009);
  assert.ok(await (await queued).call("Browser.getVersion"));
});

test("--protocol and --disable-metrics take endpoints away", async (t) => {
  const server = await serve(t, "--protocol", "webdriver", "--disable-metrics");
  for (const path of ["/json/version", "/metrics"]) assert.equal((await http(server, path)).status, 404);
  assert.notEqual((await upgrade(server)).status, 101);
});

test("a Unix socket is private, and removed at exit", async () => {
  const socketPath = join(scratch, "skiff.sock");
  const child = spawnSkiff(["serve", "--unix-socket", socketPath]);
  assert.equal(await announcement(child), socketPath);
  assert.equal(statSync(socketPath).mode & 0o777, 0o600);
  assert.match((await http({ socketPath }, "/json/version")).body, /HeadlessChrome/);
  assert.equal((await http({ socketPath, headers: upgradeHeaders }, "/devtools/browser")).status, 101);
  await Promise.all([once(child, "exit"), child.kill()]);
  assert.ok(!existsSync(socketPath));
});

test("a leading --port means serve, and the cookie jar is saved at exit", async () => {
  const jar = join(scratch, "jar.json");
  const child = spawnSkiff(["--port", "0", "--cookie-jar", jar]);
  const socket = await CdpSocket.connect(`${(await announcement(child)).replace("http", "ws")}/devtools/browser`);
  await (await openPage(socket, { shared: true })).value("document.cookie = 'kept=1'");
  await Promise.all([once(child, "exit"), child.kill()]);
  assert.match(readFileSync(jar, "utf8"), /"kept"/);
});

test("mcp --cdp-port shows drivers the agent's pages", async (t) => {
  const child = spawnSkiff(["mcp", "--cdp-port", "0"]);
  t.after(() => child.kill());
  const { port } = new URL(await announcement(child));
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "goto", arguments: { url: site.url("/page") } } })}\n`);
  await once(child.stdout, "data");
  await until(async () => (await json({ port }, "/json")).some(({ title }) => title === "Harbour"));
});

test("what cannot be served is refused", async (t) => {
  const { port } = await serve(t);
  const refusals = [
    [["serve", "--engine", "auto"], /light or chromium/],
    [["--host", "0.0.0.0"], /needs --token/],
    [["serve", "--port", String(port)], /in use/],
    [["serve", "--unix-socket", join(scratch, "unused"), "--port", "0"], /conflicts with --port/],
    [["mcp", "--cdp-port", "0", "--port", "0"], /conflicts with --port/],
  ];
  for (const [args, message] of refusals) {
    const { code, stderr } = await runSkiff(args);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
});

test("the table of methods is current", async (t) => {
  const table = await supportTable((await serve(t)).wsUrl);
  const file = join(root, "docs/cdp-methods.md");
  if (process.env.SKIFF_UPDATE_DOCS) writeFileSync(file, table);
  assert.equal(readFileSync(file, "utf8"), table);
});

test("100 clients finish beside others that misbehave, and leave no process behind", async (t) => {
  const server = await serve(t);
  await until(() => tabProcesses(server) === 1);

  async function finish(number) {
    const socket = await CdpSocket.connect(number % 4 ? server.wsUrl : `ws://127.0.0.1:${server.port}/`);
    const page = await openPage(socket);
    assert.equal(await page.value(`document.cookie = "client${number}=1"; document.title + " " + document.cookie`), `Harbour client${number}=1`);
    socket.close();
  }

  async function leaveDuring(method, params) {
    const socket = await CdpSocket.connect(server.wsUrl);
    socket.send(method, params, (await openPage(socket)).sessionId);
    socket.close();
  }

  /** Opens a page of its own over a raw socket, and goes on with `misbehave(socket, command)`. */
  async function rawClient(misbehave) {
    const { socket } = await upgrade(server);
    const command = (method, params, sessionId) => socket.write(frame(JSON.stringify({ id: 1, method, params, sessionId })));
    async function ask(field, method, params) {
      command(method, params);
      const pattern = new RegExp(`"result":\\{"${field}":"(\\w+)"`);
      let read = "";
      while (!pattern.test(read)) read += (await once(socket, "data"))[0];
      return pattern.exec(read)[1];
    }
    const browserContextId = await ask("browserContextId", "Target.createBrowserContext", { disposeOnDetach: true });
    const targetId = await ask("targetId", "Target.createTarget", { url: "about:blank", browserContextId });
    const sessionId = await ask("sessionId", "Target.attachToTarget", { targetId, flatten: true });
    misbehave(socket, (method, params) => command(method, params, sessionId));
  }

  await Promise.all([
    ...Array.from({ length: 100 }, (unused, number) => finish(number)),
    leaveDuring("Runtime.evaluate", { expression: "for (;;);" }),
    leaveDuring("Runtime.evaluate", { expression: "new Promise(() => {})", awaitPromise: true }),
    leaveDuring("Runtime.evaluate", { expression: "alert('left open')" }),
    leaveDuring("Page.navigate", { url: site.url("/stall") }),
    rawClient((socket) => socket.write(Buffer.from([0xff, 0xff, 0xff, 0xff]))),
    rawClient((socket) => socket.write(Buffer.from([0x81, 0x02, 0x7b, 0x7d]))),
    rawClient((socket) => socket.write(Buffer.from([0x81, 0xff, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff]))),
    rawClient((socket) => socket.end(Buffer.concat([frame("{"), frame("[]"), frame('{"id":"x"}'), frame("cut short").subarray(0, 10)]))),
    rawClient((socket, command) => {
      socket.pause();
      t.after(() => socket.destroy());
      for (let i = 0; i < 40; ++i) command("Runtime.evaluate", { expression: "'x'.repeat(1e7)" });
    }),
  ]);
  await until(() => tabProcesses(server) === 1);
  assert.equal((await json(server, "/json")).length, 1);
  await finish(1);
});
