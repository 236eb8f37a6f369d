import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";

import { PNG } from "pngjs";

import { grant, named, policyOf } from "./agent.js";

const here = "127.0.0.1";

export function policyTests(test, agent) {
  const elsewhere = (page) => agent.site.elsewhere(agent.site.serve(page));

  test("each call needs its capabilities, on its host", async (context) => {
    context.after(() => agent.setPolicy());
    const { tab } = await agent.open("<button>Go</button><input aria-label=Port>");
    const target = await agent.target("Go");
    agent.setPolicy(policyOf([grant([here], ["read"])]));
    await agent.facts("hover", { target });
    const denied = "blocked none capability_denied";
    const calls = [["click", { target }], ["execute", { script: "1" }], ["fill_form", { fields: [{ target, value: "" }] }], ["tabs", { action: "close", tab }]];
    for (const [tool, more] of calls) await agent.refuses(denied, tool, more);
    const { denial_id } = await agent.refuses("blocked none host_denied", "navigate", { url: elsewhere("No") });
    assert.match(denial_id, /^D-[0-9a-f]+$/);
    assert.equal((await agent.refuses("blocked none host_denied", "navigate", { url: elsewhere("No") })).denial_id, denial_id);
    assert.partialDeepStrictEqual(agent.audit().at(-1), { allowed: false, reason: "host_denied", denial_id, policy_rule: "unmatched_host", observed: { host: "localhost" } });

    agent.setPolicy(policyOf([grant([here], ["action"])]));
    await agent.facts("click", { target });
    await agent.refuses(denied, "click", named("Go"));
    agent.setPolicy(policyOf([grant([here], ["read"], { mode: "observe" })]));
    await agent.value("1");
    assert.partialDeepStrictEqual(agent.audit().at(-1), { allowed: true, reason: "capability_denied", policy_observed: true, policy_mode: "observe", grant_id: here });
  });

  test("settings and protected hosts hold, and a bad edit keeps the last policy", async (context) => {
    context.after(() => agent.setPolicy());
    const { tab } = await agent.open("<button>Pay</button>");
    const withSetting = (key, value, more) => agent.setPolicy(policyOf([grant(["*"])], { [key]: value }, more));
    withSetting("content.security.sacred_domains", [here], { mode: "observe" });
    await agent.refuses("blocked none protected_host", "read");
    assert.deepEqual((await agent.facts("tabs", { action: "list" })).tabs.map(({ url, held }) => [url, held]), [["", true]]);
    agent.setPolicy("{ broken");
    await agent.refuses("blocked none protected_host", "read");
    withSetting("browser.tabs.allow_close", false);
    await agent.refuses("blocked none tab_close_denied", "tabs", { action: "close", tab });
    withSetting("browser.screenshots.enabled", false);
    for (const [tool, more] of [["screenshot"], ["record", { action: "start" }]]) await agent.refuses("blocked none capability_denied", tool, more);
    withSetting("privacy.preserve_target_names", false);
    assert.equal((await agent.call("click", named("Pay"))).summary, "Clicked the button on 127.0.0.1.");
    withSetting("channels.mcp.enabled", false);
    await agent.refuses("blocked none channel_denied", "tabs", { action: "list" });
    const explained = await agent.facts("policy_explain");
    assert.deepEqual([Object.keys(explained), explained.mode, explained.settings["channels.mcp.enabled"]], [["capabilities", "grants", "settings", "mode"], "enforce", false]);
  });

  test("a refused landing holds the tab", async (context) => {
    context.after(() => agent.setPolicy());
    agent.setPolicy(policyOf([grant([here])]));
    const secret = elsewhere("<title>Secret</title>Secret");
    const landed = await agent.refuses("blocked applied host_denied", "navigate", { url: agent.site.url(`/redirect?to=${secret}`) });
    assert.deepEqual(Object.keys(landed), ["tab", "denial_id", "reason"]);
    for (const [tool, more] of [["read"], ["screenshot"], ["history", { action: "back" }]]) await agent.refuses("blocked none tab_held", tool, more);
    const { tab } = await agent.open(`<a href="${secret}">Link</a><a href="${secret}" target=_blank>Popup</a>`);
    const [popup] = (await agent.refuses("blocked applied host_denied", "click", named("Popup"))).opened_tabs;
    await agent.refuses("blocked none tab_held", "read", { tab: popup });
    await agent.facts("tabs", { action: "close", tab: popup });
    await agent.facts("tabs", { action: "focus", tab });
    await agent.refuses("blocked applied host_denied", "click", named("Link"));
  });

  test("each frame is judged by its own host", async (context) => {
    context.after(() => agent.setPolicy());
    await agent.open(`<body style=margin:0><iframe style=border:0 src="${elsewhere("<body bgcolor=#ff0000><button>Secret</button><input autofocus>")}"></iframe>Public`);
    const target = await agent.target("Secret");
    const redAt = async () => PNG.sync.read((await agent.call("screenshot")).images[0].bytes).data.subarray(0, 3).join() === "255,0,0";
    assert.equal(await redAt(), true);
    await agent.facts("click", { target });
    agent.setPolicy(policyOf([grant([here])]));
    assert.equal((await agent.facts("read")).text, "Public");
    assert.deepEqual((await agent.facts("inspect")).items, []);
    assert.equal(await redAt(), false);
    const { view } = await agent.facts("screenshot");
    const calls = [["click", { target }], ["click", { view, x: 20, y: 20 }], ["read", { target }], ["record", { action: "start" }]];
    for (const [tool, more] of calls) await agent.refuses("blocked none host_denied", tool, more);
  });

  test("the audit log has a line for each call, and nothing of the page", async () => {
    await agent.facts("navigate", {
      url: agent.site.serve(`<title>MARK</title><p>MARK text<input aria-label=Port id=MARK><input type=file aria-label=Photo><button onclick="prompt('MARK dialog')">Ask</button>`, "/MARK") + "?MARK",
    });
    await agent.facts("fill_form", { fields: [{ ...named("Port"), value: "MARK value" }] });
    await agent.facts("type_text", { ...named("Port"), text: "MARK typed" });
    await agent.facts("press_key", { strokes: [..."MARK"] });
    await agent.facts("upload", { ...named("Photo"), files: [{ name: "MARK.txt", data_base64: "" }] });
    await agent.facts("click", { target: await agent.target("MARK text") });
    await agent.facts("wait", { condition: "text_present", value: "MARK" });
    await agent.call("execute", { script: "throw 'MARK script'" });
    await agent.call("click", named("MARK selector"));
    await agent.call("read", { MARK: true });
    const { invocation } = await agent.call("click", named("Ask"));
    await agent.facts("dialog", { action: "respond", text: "MARK answer" });

    assert.doesNotMatch(readFileSync(agent.auditFile, "utf8"), /MARK|(tab|target|view|image)_[a-z2-7]{8}\b/);
    assert.deepEqual([agent.audit().length, statSync(agent.auditFile).mode & 0o777], [agent.calls, 0o600]);
    const { timestamp_ms, workspace, authority, duration_ms, ...line } = agent.audit().at(-2);
    assert.match([timestamp_ms, workspace, authority, duration_ms].join(), /^\d{13},workspace_\w+,[0-9a-f]{64},\d+$/);
    assert.deepEqual(line, {
      ...{ invocation, tool: "browser_click", capabilities: ["read", "action"], allowed: true, reason: "permitted", status: "succeeded", effect: "applied" },
      ...{ summary: 'Clicked the "Ask" button on 127.0.0.1.', channel: "mcp", observed: { readiness: "unknown", host: here }, policy_mode: "enforce", grant_id: "*", format: 1 },
    });
  });
}
