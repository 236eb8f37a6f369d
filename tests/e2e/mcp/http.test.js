import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { startServer } from "../../support/server.js";
import { engines, spawnSkiff } from "../../support/skiff.js";
import { assertFails, eventually, scratchFolder } from "../cli/helpers.js";
import { assertValid } from "./schema.js";

const folder = scratchFolder();
const waiting = [];
const site = await startServer({
  routes: {
    "/cookies": (incoming, response) => response.writeHead(200, { "content-type": "text/html" }).end(incoming.headers.cookie ?? "none"),
    // Answers only when two requests are waiting at once.
    "/meet": (incoming, response) => waiting.push(response) === 2 && waiting.splice(0).forEach((each) => each.end("met")),
  },
});
after(() => site.close());

async function start(context, ...args) {
  const child = spawnSkiff(["mcp", "--port", "0", ...args]);
  context.after(async () => {
    child.kill("SIGTERM");
    assert.deepEqual(await once(child, "exit"), [0, null]);
  });
  const url = String(await once(child.stderr, "data")).match(/http:\S+/)[0];

  async function send(body, headers = {}, method = "POST") {
    const outgoing = request(url, { method, headers }).end(typeof body === "object" ? JSON.stringify({ jsonrpc: "2.0", id: 1, ...body }) : body);
    const [response] = await once(outgoing, "response");
    const content = await text(response);
    return { status: response.statusCode, session: response.headers["mcp-session-id"], json: content.startsWith("{") && JSON.parse(content) };
  }

  async function call(session, name, toolArguments) {
    const { json } = await send({ method: "tools/call", params: { name, arguments: toolArguments } }, session ? { "mcp-session-id": session } : {});
    return json.result.content[0].text;
  }

  return { url, send, call, status: async (...parts) => (await send(...parts)).status };
}

const ping = { method: "ping" };

for (const { engine, skip } of engines) {
  test(`SDK clients get isolated sessions that run in parallel, on ${engine}`, { skip }, async (context) => {
    const cookies = join(folder, "cookies.json");
    writeFileSync(cookies, '[{"name":"owner","value":"1","domain":"127.0.0.1"}]');
    const server = await start(context, "--engine", engine, "--cookie", cookies);
    const [one, two] = await Promise.all(
      [1, 2].map(async () => {
        const transport = new StreamableHTTPClientTransport(new URL(server.url));
        const client = new Client({ name: "skiff-tests", version: "1" });
        await client.connect(transport);
        context.after(() => client.close());
        const read = async (url) => (await client.callTool({ name: "markdown", arguments: { url: site.url(url) } })).content[0].text;
        return { transport, read };
      }),
    );
    for (const result of await Promise.all([one.read("/meet?1"), two.read("/meet?2")])) assert.match(result, /met/);
    assert.match(await one.read("/redirect?to=/cookies&header=Set-Cookie:id=1"), /\nid=1\n$/);
    assert.equal(await two.read("/cookies"), "none\n");
    assert.equal(await server.call(null, "markdown", { url: site.url("/cookies") }), "owner=1\n");

    const closed = one.transport.sessionId;
    await one.transport.terminateSession();
    assert.equal(await server.status(ping, { "mcp-session-id": closed }), 404);
  });
}

test("the session tools, and the limit on sessions", async (context) => {
  const { call, status } = await start(context, "--max-sessions", "2");
  for (let i = 0; i < 2; i++) assert.equal(await call(null, "session_new", { name: "a" }), "session a");
  await call("b", "goto", { url: site.url("/cookies") });
  assert.deepEqual(JSON.parse(await call(null, "session_list")), [{ id: "a" }, { id: "b", url: site.url("/cookies") }, { id: "default" }]);
  assert.match(await call(null, "session_new"), /--max-sessions/);
  assert.equal(await status(ping, { "mcp-session-id": "c" }), 503);
  assert.equal(await call("a", "session_close", { id: "a" }), "cannot close the session you are attached to");
  assert.equal(await call("a", "session_close", { id: "default" }), "the default session cannot be closed");
  assert.equal(await call("a", "session_close", { id: "c" }), "no such session");

  const stalled = call("b", "goto", { url: site.url("/stall?closing"), timeout: 600_000 });
  await eventually(() => site.requests.some(({ url }) => url === "/stall?closing"), "the request");
  assert.equal(await call("a", "session_close", { id: "b" }), "closed session b");
  assert.match(await stalled, /^Cancelled: the session was closed/);
});

test("a client that goes away cancels its call", async (context) => {
  const { url, call } = await start(context);
  const params = { name: "goto", arguments: { url: site.url("/stall?leaving"), timeout: 600_000 } };
  const outgoing = request(url, { method: "POST" }).on("error", () => {}).end(JSON.stringify({ id: 1, method: "tools/call", params }));
  await eventually(() => site.requests.some((each) => each.url === "/stall?leaving"), "the request");
  outgoing.destroy();
  assert.equal(await call(null, "markdown", { url: site.url("/cookies") }), "none\n");
});

test("idle sessions expire", async (context) => {
  const { call, status } = await start(context, "--http-session-timeout", "1");
  await call("idle", "getEnv");
  await eventually(async () => (await call(null, "session_list")) === '[{"id":"default"}]', "the expiry");
  assert.equal(await status(ping, { "mcp-session-id": "idle" }), 404);
});

test("each kind of request gets its status", async (context) => {
  const { url, send, status } = await start(context);
  assert.match((await send({ method: "initialize" })).session, /^[0-9a-f]{32}$/);
  assert.equal(await status({ id: undefined, method: "notifications/initialized" }), 202);
  assert.equal(await status(undefined, {}, "GET"), 405);
  assert.equal(await status(undefined, { "mcp-session-id": "absent" }, "DELETE"), 404);
  assert.equal((await send("{oops")).json.error.code, -32700);
  assert.equal(await status({ ...ping, padding: "x".repeat(15 << 20) }, { expect: "100-continue" }), 200);
  assert.equal(await status("x".repeat((16 << 20) + 1)), 413);
  await assertFails(["mcp", "--port", new URL(url).port], /cannot listen on .*in use/);
});

test("headers must agree with a 2026-07-28 request", async (context) => {
  const { send, status } = await start(context);
  const message = { method: "tools/list", params: { _meta: { "io.modelcontextprotocol/protocolVersion": "2026-07-28" } } };
  assertValid("2026-07-28", "ListToolsResultResponse", (await send(message, { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/list" })).json);
  for (const headers of [{ "mcp-protocol-version": "2025-11-25" }, { "mcp-method": "tools/call" }]) {
    const refused = await send(message, headers);
    assert.deepEqual([refused.status, refused.json.error.code], [400, -32020]);
  }
  assert.equal(await status(ping, { "mcp-protocol-version": "1999" }), 400);
});

test("web pages, other host names and callers without the token are refused", async (context) => {
  const { url, status } = await start(context, "--token", "sesame");
  const allowed = { authorization: "Bearer sesame" };
  assert.equal(await status(ping, allowed), 200);
  assert.equal((await fetch(`${url}?token=sesame`, { method: "POST", body: '{"id":1,"method":"ping"}' })).status, 200);
  assert.equal(await status(ping), 401);
  assert.equal(await status(ping, { authorization: "Bearer sesamf" }), 401);
  for (const origin of [site.origin, "null"]) assert.equal(await status(ping, { ...allowed, origin }), 403);
  assert.equal(await status(ping, { ...allowed, host: "rebound.test" }), 403);
  await assertFails(["mcp", "--port", "0", "--host", "0.0.0.0"], /needs --token/);
});
