import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { sharedFolder } from "../../../scripts/project.js";
import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { runSkiff, skipWithoutShared } from "../../support/skiff.js";
import { eventually } from "../cli/helpers.js";
import { assertValid, revisions } from "./schema.js";

const server = await startServer({ routes: { "/": "<title>Ferry</title><h1>Fares</h1>" } });
after(() => server.close());

/** The replies to these lines, once the server has read to the end of its input. */
async function exchange(...messages) {
  const input = messages.map((message) => (typeof message === "string" ? message : JSON.stringify(message))).join("\r\n");
  const { code, stdout, stderr } = await runSkiff(["mcp"], { input });
  assert.equal(code, 0, stderr);
  return stdout.trim().split("\n").map((line) => JSON.parse(line));
}

const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
const metaFor = (revision) => ({ "io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {} });

for (const revision of revisions) {
  test(`results are valid in revision ${revision}`, { skip: skipWithoutShared }, async () => {
    const hasHandshake = revision < "2026";
    const calls = [
      hasHandshake ? ["InitializeResult", "initialize", { protocolVersion: revision }] : ["DiscoverResult", "server/discover"],
      ["ListToolsResult", "tools/list"],
      ["ListResourcesResult", "resources/list"],
      ["ListResourceTemplatesResult", "resources/templates/list"],
      ["CallToolResult", "tools/call", { name: "getUrl" }],
      ["CallToolResult", "tools/call", { name: "goto", arguments: { url: server.origin } }],
      ["ReadResourceResult", "resources/read", { uri: "mcp://page/markdown" }],
    ];
    const replies = await exchange(...calls.map(([, method, params], id) => request(id, method, hasHandshake ? params : { ...params, _meta: metaFor(revision) })));
    assert.equal(replies.length, calls.length);
    for (const reply of replies) {
      assertValid(revision, "JSONRPCMessage", reply);
      assertValid(revision, calls[reply.id][0], reply.result);
    }
    const opening = replies.find(({ id }) => id === 0).result;
    assert.ok(opening.protocolVersion === revision || opening.supportedVersions.includes(revision));
  });
}

test("an unknown revision is negotiated down, or refused with the list", async () => {
  const [greeted, refused] = await exchange(request(1, "initialize", { protocolVersion: "1999" }), request(2, "tools/list", { _meta: metaFor("2099") }));
  assert.equal(greeted.result.protocolVersion, "2025-11-25");
  assert.deepEqual(refused.error.data.supported.toSorted(), revisions);
  assertValid("2026-07-28", "UnsupportedProtocolVersionError", refused);
});

test("bad messages get errors, and the server goes on", async () => {
  const replies = await exchange(
    "{not json",
    "",
    "[]",
    { jsonrpc: "2.0", method: "notifications/initialized" },
    request("a", "fly"),
    request("b", "tools/call", { name: "fly" }),
    request("c", "resources/read", { uri: "mcp://fly" }),
    request("d", "resources/read", { uri: "mcp://page/html" }),
    [request("e", "ping"), { jsonrpc: "2.0", method: "notifications/initialized" }],
  );
  const codes = replies.filter(({ error }) => error).map(({ id, error }) => `${id} ${error.code}`);
  assert.deepEqual(codes.toSorted(), ["a -32601", "b -32602", "c -32600", "d -32604", "null -32600", "null -32700"]);
  assert.deepEqual(replies.find(Array.isArray), [{ jsonrpc: "2.0", id: "e", result: {} }]);
});

test("a cancelled call gets no reply, and frees the session", async (context) => {
  const mcp = await startMcp();
  context.after(() => mcp.close());
  const surprises = [];
  mcp.client.onerror = (error) => surprises.push(error);
  const abort = new AbortController();
  const stalled = mcp.client.callTool({ name: "goto", arguments: { url: server.url("/stall"), timeout: 600_000 } }, undefined, { signal: abort.signal });
  await eventually(() => server.requests.some(({ url }) => url === "/stall"), "the request");
  await mcp.client.ping();
  abort.abort();
  await assert.rejects(stalled);
  assert.equal(await mcp.text("markdown", { url: server.origin }), "# Fares\n");
  assert.deepEqual(surprises, []);
});

test("resources show the page and the script guide", async (context) => {
  const mcp = await startMcp();
  context.after(() => mcp.close());
  await mcp.text("goto", { url: server.origin });
  const read = async (uri) => (await mcp.client.readResource({ uri })).contents[0];
  assert.deepEqual(await read("mcp://page/markdown"), { uri: "mcp://page/markdown", mimeType: "text/markdown", text: "# Fares\n" });
  assert.match((await read("mcp://page/html")).text, /<h1>Fares<\/h1>/);
  assert.match((await read("mcp://skill/pandascript")).text, /page\.fill\(\{ selector\?, value \}\)/);
});

test("tools/list fits in 24 KB and has the right hints", async () => {
  const [reply] = await exchange(request(1, "tools/list"));
  assert.ok(Buffer.byteLength(JSON.stringify(reply)) <= 24_000, `${Buffer.byteLength(JSON.stringify(reply))} bytes`);
  const additions = ["tabs", "history", "dialog", "upload", "downloads", "state", "pageStatus"];
  const having = (hint, value) =>
    reply.result.tools.filter(({ name, annotations }) => annotations[hint] === value && !additions.includes(name)).map(({ name }) => name).toSorted().join(" ");
  assert.equal(having("readOnlyHint", true), "consoleLogs extract findElement getCookies getEnv getUrl nodeDetails session_list");
  assert.equal(having("destructiveHint", true), "click evaluate press save screenshot session_close");
  assert.equal(having("idempotentHint", false), "click consoleLogs evaluate press scroll session_close");
});

test("the core tools have the contract's arguments", { skip: skipWithoutShared }, async () => {
  const [{ result }] = await exchange(request(1, "tools/list"));
  const contract = JSON.parse(readFileSync(join(sharedFolder, "spec/tools.json"))).tools;
  for (const [name, { args, reportsPageState }] of Object.entries(contract)) {
    const { inputSchema, outputSchema } = result.tools.find((tool) => tool.name === name);
    assert.equal(outputSchema !== undefined, reportsPageState, name);
    for (const [key, expected] of Object.entries(args)) {
      const { type, enum: choices } = inputSchema.properties[key];
      const isRequired = inputSchema.required?.includes(key) ?? false;
      assert.deepEqual([type, choices, isRequired], [expected.type, expected.enum, expected.required && !("default" in expected)], `${name}.${key}`);
    }
  }
});
