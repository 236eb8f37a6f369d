import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { startMcp } from "../../../support/mcp.js";

export const policyOf = (grants, settings = {}, more = {}) => ({
  schema: 3,
  name: "Test",
  version: "1",
  grants,
  config: Object.entries(settings).map(([key, value]) => ({ key, value, level: "mandatory" })),
  ...more,
});
export const grant = (allow, allowed = ["read", "action", "write", "execute"], more = {}) => ({ id: allow[0], hosts: { allow }, allowed, ...more });
export const named = (name, more) => ({ selector: { name, ...more } });

/** A client of the governed tools that checks the rules of the envelope on each call. */
export class Agent {
  calls = 0;

  /** `policy` null starts it with no policy file. */
  async start(parent, site, { engine = "light", args = [], env = {}, policy = policyOf([grant(["*"])]) } = {}) {
    this.site = site;
    this.folder = mkdtempSync(join(parent, "g"));
    if (policy) this.setPolicy(policy);
    this.auditFile = env.GHOSTLIGHT_AUDIT_FILE ?? join(this.folder, "skiff/audit.jsonl");
    const variables = { XDG_STATE_HOME: this.folder, DISPLAY: "", WAYLAND_DISPLAY: "", GHOSTLIGHT_POLICY_FILE: policy ? join(this.folder, "policy.json") : "" };
    this.mcp = await startMcp({ engine, args: ["--tools", "governed", "--download-dir", join(this.folder, "saved"), ...args], env: { ...variables, ...env } });
    return this;
  }

  setPolicy(policy = policyOf([grant(["*"])])) {
    writeFileSync(join(this.folder, "policy.json"), typeof policy === "string" ? policy : JSON.stringify(policy));
  }

  audit = () => readFileSync(this.auditFile, "utf8").trim().split("\n").map((line) => JSON.parse(line));

  async call(tool, toolArguments = {}) {
    const { structuredContent: envelope, content, text, isError } = await this.mcp.call(tool.startsWith("policy") ? tool : `browser_${tool}`, toolArguments);
    this.calls += 1 + (envelope.facts.steps?.length ?? 0);
    assert.equal(text, [envelope.summary, ...envelope.next_steps.map((step) => `Next: ${step}`), JSON.stringify(envelope)].join("\n"));
    assert.equal(isError, envelope.status !== "succeeded");
    assert.equal(isError, "reason" in envelope.facts);
    assert.equal(envelope.repeat_safe, envelope.effect === "none" && envelope.status !== "attention_required");
    return { ...envelope, images: content.filter(({ type }) => type === "image").map(({ data, mimeType }) => ({ mimeType, bytes: Buffer.from(data, "base64") })) };
  }

  /** The facts of a call that must succeed. */
  async facts(tool, toolArguments) {
    const envelope = await this.call(tool, toolArguments);
    assert.equal(envelope.status, "succeeded", JSON.stringify(envelope));
    return envelope.facts;
  }

  /** Requires "<status> <effect> <reason>", where a reason alone is failed with no effect. Gives the facts. */
  async refuses(expected, tool, toolArguments) {
    const { status, effect, facts, summary } = await this.call(tool, toolArguments);
    assert.equal(`${status} ${effect} ${facts.reason}`, expected.includes(" ") ? expected : `failed none ${expected}`, `${tool}: ${summary} ${JSON.stringify(facts)}`);
    return facts;
  }

  open = (page, more) => this.facts("navigate", { url: this.site.serve(page), beforeunload: "discard", ...more });
  value = async (script, more) => (await this.facts("execute", { script, visual_settle: false, ...more })).value;
  target = async (text, more) => (await this.facts("find", { text, visual_settle: false, ...more })).matches[0].target;
}
