import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { PNG } from "pngjs";

import { skipWithoutDisplay, startDisplay } from "../../support/display.js";
import { startChromium } from "../../support/serve.js";
import { engines, skipWithoutChromium, spawnSkiff } from "../../support/skiff.js";
import { assertFails, descendantsOf, eventually, isAlive, output, scratchFolder } from "../cli/helpers.js";
import { actingTests } from "./governed/acting.js";
import { Agent, grant, named, policyOf } from "./governed/agent.js";
import { observingTests } from "./governed/observing.js";
import { policyTests } from "./governed/policy.js";
import { assertDeclares, startSite } from "./helpers.js";

const scratch = scratchFolder();
let site;
before(async () => (site = await startSite()));
after(() => site.close());

const setups = [...engines, ...engines.filter(({ engine }) => engine === "chromium").map(({ engine, skip }) => ({ engine, skip: skip || skipWithoutDisplay, hasWindow: true }))];

describe("governed", { concurrency: true }, () => {
  for (const { engine, skip, hasWindow } of setups) {
    describe(`on ${engine}${hasWindow ? " with a window" : ""}`, { skip, concurrency: 1 }, () => {
      const agent = new Agent();
      let display;
      before(async () => {
        if (hasWindow) display = await startDisplay();
        await agent.start(scratch, site, { engine, args: ["--viewport", "1280x720"], env: display && { DISPLAY: display.name } });
      });
      after(async () => (await agent.mcp.close(), await display?.close()));
      const it = (name, body) => test(`${name} (${hasWindow ? "window" : engine})`, body);

      it("declares the 23 tools", (context) => assertDeclares(context, agent.mcp, "governed"));
      for (const add of [observingTests, actingTests, policyTests]) add(it, agent);

      it("a browser that has gone is reported, and started again", async () => {
        const { tab } = await agent.open("One");
        const processes = descendantsOf(agent.mcp.pid);
        if (engine === "chromium") assert.equal(processes.some((pid) => readFileSync(`/proc/${pid}/cmdline`).includes("--headless")), !hasWindow);
        for (const pid of processes) if (isAlive(pid)) process.kill(pid, "SIGKILL");
        await eventually(async () => (await agent.call("read")).facts.reason === (engine === "light" ? "tab_unavailable" : "browser_disconnected"), "the loss is seen");
        assert.equal((await agent.open("Two", { tab })).tab, tab);
      });
    });
  }
});

async function start(context, options) {
  const agent = await new Agent().start(scratch, site, options);
  context.after(() => agent.mcp.close());
  return agent;
}

test("with no policy every host is open, and the operator may allow credentials", async (context) => {
  const agent = await start(context, { policy: null, args: ["--allow-credential-entry"] });
  assert.equal((await agent.facts("policy_explain")).mode, "unrestricted");
  await agent.open("<input type=password aria-label=Password>");
  const fields = [{ ...named("Password"), value: "hunter2" }];
  await agent.refuses("attention_required none credential_handoff", "fill_form", { fields });
  await agent.facts("fill_form", { fields, user_authorized_credentials: true });
  assert.deepEqual([await agent.value("document.querySelector('input').value"), (await agent.facts("inspect")).items[0].value], ["hunter2", "[hidden]"]);
});

test("a policy that is invalid at the start blocks work until it is mended", async (context) => {
  const agent = await start(context, { policy: { ...policyOf([]), extra: 1 } });
  await agent.refuses("blocked none invalid_authority", "navigate", { url: site.origin });
  assert.equal((await agent.facts("policy_explain")).mode, "invalid");
  agent.setPolicy();
  await agent.open("Open");
});

test("an audit log that cannot be written is reported, or stops the work, and catches up", async (context) => {
  const file = join(scratch, "audit");
  mkdirSync(file);
  const agent = await start(context, { env: { GHOSTLIGHT_AUDIT_FILE: file } });
  for (let times = 0; times < 2; times++) assert.partialDeepStrictEqual(await agent.call("tabs", { action: "list" }), { status: "succeeded", history_storage: "unconfirmed" });
  agent.setPolicy(policyOf([grant(["*"])], { "audit.availability": "require_audit" }));
  await agent.refuses("blocked none audit_unavailable", "tabs", { action: "list" });
  rmSync(file, { recursive: true });
  assert.equal((await agent.call("tabs", { action: "list" })).history_storage, undefined);
  assert.equal(agent.audit().length, 4);
});

test("a cancelled call is logged", async (context) => {
  const agent = await start(context);
  const stop = new AbortController();
  const url = site.serve(() => stop.abort());
  await assert.rejects(agent.mcp.client.callTool({ name: "browser_navigate", arguments: { url } }, undefined, { signal: stop.signal }));
  await agent.facts("policy_explain");
  assert.partialDeepStrictEqual(agent.audit()[0], { tool: "browser_navigate", status: "cancelled", effect: "unknown" });
});

test("a call whose session is closed answers that it was cancelled", async (context) => {
  const child = spawnSkiff(["mcp", "--tools", "governed", "--engine", "light", "--port", "0"], { env: { XDG_STATE_HOME: scratch, GHOSTLIGHT_POLICY_FILE: "" } });
  context.after(() => child.kill());
  const [endpoint] = String((await once(child.stderr, "data"))[0]).match(/http:\S+/);
  const transport = new StreamableHTTPClientTransport(new URL(endpoint));
  const client = new Client({ name: "skiff-tests", version: "1" });
  await client.connect(transport);
  const url = site.serve(() => transport.terminateSession());
  const { structuredContent } = await client.callTool({ name: "browser_navigate", arguments: { url } });
  assert.partialDeepStrictEqual(structuredContent, { status: "cancelled", effect: "unknown", repeat_safe: false, facts: { reason: "cancelled" } });
});

test("in the user's own Chromium it keeps to its own tabs, and out of frames that it cannot see", { skip: skipWithoutChromium || skipWithoutDisplay }, async (context) => {
  const display = await startDisplay();
  const chromium = await startChromium({ display: display.name, isolatesSites: true });
  const agent = await new Agent().start(scratch, site, { engine: "chromium", args: ["--cdp-endpoint", chromium.origin] });
  context.after(async () => (await agent.mcp.close(), await chromium.close(), await display.close()));
  const pages = async () => (await (await fetch(`${chromium.origin}/json`)).json()).filter(({ type }) => type === "page").map(({ url }) => url);

  const framed = site.elsewhere(site.serve("<body bgcolor=#ff0000><input style=width:200px;height:90px>"));
  const { url } = await agent.open(`<body style=margin:0><iframe style=border:0 src="${framed}"></iframe>`);
  assert.deepEqual([(await agent.facts("tabs", { action: "list" })).tabs.length, (await pages()).sort()], [1, ["about:blank", url]]);
  const point = { view: (await agent.facts("screenshot")).view, x: 50, y: 50 };
  await agent.facts("click", point);
  await agent.refuses("attention_required none credential_handoff", "type_text", { focused: true, text: "4111" });
  agent.setPolicy(policyOf([grant(["127.0.0.1"])]));
  await agent.refuses("blocked none host_denied", "click", point);
  assert.equal(PNG.sync.read((await agent.call("screenshot")).images[0].bytes).data.subarray(0, 3).join(), "255,255,255");
  await agent.mcp.close();
  await eventually(async () => (await pages()).join() === "about:blank", "only the user's tab is left");
});

test("skiff policy validates, explains and simulates", async () => {
  const [file, log] = [join(scratch, "policy.json"), join(scratch, "log.jsonl")];
  const hosts = { allow: ["Ferry.test", "*.ferry.test", "vip.staff.ferry.test", "tie.test"], deny: ["*.staff.ferry.test", "tie.test"] };
  const policy = policyOf([{ id: "ferry", hosts, allowed: ["read", "action"], description: "Any" }], { "content.security.sacred_domains": ["pay.ferry.test"], "browser.startup": "any" }, { identity: {} });
  writeFileSync(file, `\ufeff${JSON.stringify(policy)}\r\n`);
  assert.match(await output(["policy", "validate", file]), /is valid/);
  assert.deepEqual(JSON.parse(await output(["policy", "explain", file])).capabilities, ["read", "action"]);

  const calls = ["ferry.test.", "www.ferry.test", "vip.staff.ferry.test", "a.staff.ferry.test", "tie.test", "evilferry.test", "pay.ferry.test"].map((host) => ({ tool: "browser_read", capabilities: ["read"], observed: { host } }));
  writeFileSync(log, [...calls, { tool: "browser_execute", capabilities: ["execute"], observed: { host: "ferry.test" } }].map((call) => `${JSON.stringify(call)}\n`).join("") + '{"torn');
  const { denied, unreadable_lines } = JSON.parse(await output(["policy", "simulate", file, log]));
  assert.deepEqual(denied.map(({ line, reason, policy_rule }) => `${line} ${reason} ${policy_rule}`), [
    ...["4 host_denied denied_host", "5 host_denied denied_host", "6 host_denied unmatched_host", "7 protected_host denied_host", "8 capability_denied capability"],
  ]);
  assert.deepEqual(unreadable_lines, [9]);

  const faults = [
    [{ ...policy, schema: 4 }, /'schema' must be 3/],
    [policyOf([grant(["a.*.test"])]), /is not a host/],
    [policyOf([grant(["a.test"], ["delete"])]), /allowed\[0\]/],
    [policyOf([], { "browser.colour": true }), /'browser.colour' is unknown/],
    [policyOf([], { "channels.mcp.enabled": "no" }), /true or false/],
  ];
  for (const [fault, message] of faults) {
    writeFileSync(file, JSON.stringify(fault));
    await assertFails(["policy", "validate", file], message);
  }
  await assertFails(["policy", "explain"], /usage/);
});
