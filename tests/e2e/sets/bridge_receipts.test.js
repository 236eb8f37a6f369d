import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { engines, skipWithoutChromium } from "../../support/skiff.js";
import { assertFails, closedPort, output, scratchFolder } from "../cli/helpers.js";
import { bookingPage, canonical, sha256, startBridge } from "./bridge_client.js";
import { startSite } from "./helpers.js";

const scratch = scratchFolder();
const integrity = "ValueError: Evidence receipt integrity check failed";
const booking = [
  { type: "fill", selector: "#from", value: "{{port}}" },
  { type: "click", selector: "#search" },
  { type: "extract", selector: ".trip" },
];
const inputs = { port: "Oslo" };
const verdict = ({ outcome, reason }) => [outcome, reason];
const resealed = (receipt) => canonical({ ...receipt, receipt_sha256: sha256(canonical({ ...receipt, receipt_sha256: undefined })) });

let site, url, light;
before(async () => {
  [site, light] = await Promise.all([startSite(), startBridge(scratch)]);
  url = site.serve(bookingPage);
});
after(() => (site.close(), light.close()));

describe("receipts", { concurrency: true }, () => {
  for (const { engine, skip } of engines) describe(`on ${engine}`, { skip, concurrency: 1 }, () => verdictTests(engine));
});

function verdictTests(engine) {
  let bridge;
  before(async () => (bridge = await startBridge(scratch, { engine })));
  after(() => bridge.close());

  test("a record replays to PASS, FAIL or BLOCKED", async () => {
    const page = site.serve(bookingPage);
    const record = await bridge.call("record", { url: page, actions: booking, inputs });
    const { schema, workflow, ...summary } = bridge.receipt(record.receipt_id);
    assert.deepEqual([summary, schema, workflow], [record, "windanvil.browser-receipt.v1", { url: page, actions: booking }]);
    assert.deepEqual([record.kind, record.outcome, record.engine, record.required_replay_inputs], ["record", "PASS", engine, ["port"]]);
    assert.equal(record.steps[2].result_sha256, "52b6d85f33189ace9396d330a7f0b4003288687c9fd55ee42aefc6e384fa3ea8");
    assert.equal(record.workflow_sha256, sha256(canonical(workflow)));
    assert.equal(readFileSync(bridge.pathOf(record.receipt_id), "utf8"), resealed({ schema, workflow, ...summary }));
    assert.match(`${record.created_at} ${record.engine_version} ${record.engine_sha256}`, /^\d{4}-.*Z .*Chrome\/\S+ [0-9a-f]{64}$/);
    assert.deepEqual([bridge.runs, bridge.pathOf(record.receipt_id)].map((path) => statSync(path).mode & 0o777), [0o700, 0o600]);

    const replay = (given) => bridge.call("replay", { receipt_id: record.receipt_id, inputs: given });
    const passed = await replay(inputs);
    assert.deepEqual([passed.outcome, passed.engine, passed.parent_receipt_id, passed.steps.map((step) => step.matches_original)], ["PASS", engine, record.receipt_id, [true, true, true]]);
    assert.equal(bridge.receipt(passed.receipt_id).source_outcome, "PASS");
    assert.match(await bridge.error("replay", { receipt_id: passed.receipt_id }), /^ValueError: .*not a record/);
    const other = await replay({ port: "Bergen" });
    assert.deepEqual([verdict(other), other.steps.length], [["FAIL", "observation_mismatch"], 1]);
    const missing = await replay({});
    assert.deepEqual([verdict(missing), missing.required_replay_inputs, missing.engine_version], [["BLOCKED", "missing_replay_inputs"], ["port"], null]);

    site.serve("<button id=from>", new URL(page).pathname);
    const broken = await replay(inputs);
    assert.deepEqual([verdict(broken), broken.steps[0].error_type, broken.steps[0].result_sha256], [["FAIL", "action_error"], "RuntimeError", undefined]);
    assert.equal(readdirSync(bridge.runs).length, 5);
  });

  test("a record that cannot run is BLOCKED, and so is its replay", async () => {
    const record = async (toolArguments) => verdict(await bridge.call("record", { url, actions: booking, inputs, ...toolArguments }));
    assert.deepEqual(await record({ url: url.replace("127.0.0.1", "127.0.0.2") }), ["BLOCKED", "destination_blocked"]);
    assert.deepEqual(await record({ actions: [{ type: "navigate", url: url.replace("127.0.0.1", "127.0.0.2") }] }), ["BLOCKED", "destination_blocked"]);
    assert.deepEqual(await record({ url: `http://127.0.0.1:${await closedPort()}/` }), ["BLOCKED", "execution_unavailable"]);
    const incomplete = await bridge.call("record", { url, actions: booking });
    assert.deepEqual(verdict(incomplete), ["BLOCKED", "missing_replay_inputs"]);
    assert.deepEqual(verdict(await bridge.call("replay", { receipt_id: incomplete.receipt_id, inputs })), ["BLOCKED", "source_not_complete"]);
  });

  test("no receipt holds a value, a script, a query or page text", async () => {
    const page = site.serve("<title>MARK title</title><input><p>MARK text");
    const actions = [
      { type: "fill", selector: "input", value: "MARK literal" },
      { type: "fill", selector: "input", value: "{{given}}" },
      { type: "text", selector: "p" },
      { type: "navigate", url: `${page}#MARK` },
      { type: "evaluate", expression: "throw new Error('MARK error')" },
    ];
    const record = await bridge.call("record", { url: `${page}?MARK`, actions, inputs: { given: "MARK input" } });
    assert.deepEqual(record.required_replay_inputs, ["given", "redacted_step_1", "redacted_step_4", "redacted_step_5", "start_url"]);
    assert.deepEqual(record.steps.map((step) => step.outcome), ["PASS", "PASS", "PASS", "PASS", "FAIL"]);
    for (const name of readdirSync(bridge.runs)) assert.doesNotMatch(readFileSync(join(bridge.runs, name), "utf8"), /MARK|Oslo|Bergen/);
  });
}

test("both engines are compared", { skip: skipWithoutChromium }, async () => {
  const compare = async (actions) => {
    const { receipt_id } = await light.call("record", { url, actions, inputs });
    return light.call("replay", { receipt_id, inputs: { ...inputs, redacted_step_1: actions[0].expression ?? "" }, engine: "both" });
  };
  const same = await compare(booking);
  assert.deepEqual([same.kind, same.engine, same.outcome, same.engines_agree, same.first_difference], ["comparison", "both", "PASS", true, null]);
  assert.deepEqual(same.runs.map((run) => light.receipt(run.receipt_id).engine), ["light", "chromium"]);
  const differing = await compare([{ type: "evaluate", expression: "typeof SharedWorker" }, { type: "text", selector: "button" }]);
  assert.deepEqual([verdict(differing), differing.first_difference], [["FAIL", "engine_mismatch"], 1]);
  assert.deepEqual(differing.steps, [
    { index: 1, type: "evaluate", light: "PASS", chromium: "FAIL", agree: false },
    { index: 2, type: "text", light: "PASS", chromium: "PASS", agree: true },
  ]);

  const { receipt_id } = await light.call("record", { url, actions: booking, inputs });
  const moved = await light.call("replay", { receipt_id, inputs: { port: "Bergen" }, engine: "both" });
  assert.deepEqual([verdict(moved), moved.engines_agree], [["FAIL", "observation_mismatch"], true]);
  const alone = await startBridge(scratch, { env: { LIGHTPANDA_RUN_DIR: light.runs, LIGHTPANDA_BINARY: join(scratch, "absent"), LIGHTPANDA_SHA256: "0".repeat(64) } });
  const blocked = await alone.call("replay", { receipt_id, inputs, engine: "both" });
  assert.deepEqual([verdict(blocked), blocked.steps[0].chromium], [["BLOCKED", "execution_unavailable"], "NOT_RUN"]);
  await alone.close();
});

test("bad arguments and changed receipts are refused, and save nothing", async () => {
  const { receipt_id } = await light.call("record", { url, actions: booking, inputs });
  const count = readdirSync(light.runs).length;
  const refusal = (id = receipt_id) => light.error("replay", { receipt_id: id, inputs });
  for (const value of ["{{start_url}}", "{{redacted_step_9}}"])
    assert.match(await light.error("record", { url, actions: [{ ...booking[0], value }] }), /^ValueError: .*reserved/);
  assert.match(await light.error("record", { url, actions: [{ type: "navigate", url: "{{next}}" }], inputs: { next: "ftp://x" } }), /^ValueError/);
  assert.match(await refusal("../secret"), /^ValueError/);
  assert.match(await refusal("0".repeat(32)), /^FileNotFoundError/);

  const [path, receipt] = [light.pathOf(receipt_id), light.receipt(receipt_id)];
  const bytes = readFileSync(path);
  for (let i = 0; i < bytes.length; i++) {
    writeFileSync(path, bytes.map((byte, at) => (at === i ? byte ^ 1 : byte)));
    assert.equal(await refusal(), integrity, `byte ${i}`);
  }
  writeFileSync(path, resealed({ ...receipt, workflow: { ...receipt.workflow, url: `${url}x` } }));
  assert.equal(await refusal(), integrity);
  writeFileSync(path, bytes + " ".repeat(256000));
  assert.match(await refusal(), /over 256000 bytes/);
  assert.equal(readdirSync(light.runs).length, count);
  symlinkSync(path, light.pathOf("1".repeat(32)));
  assert.match(await refusal("1".repeat(32)), /symbolic link/);
});

test("a key seals receipts", async () => {
  const key = "k".repeat(32);
  const hmac = (message) => createHmac("sha256", key).update(message).digest("hex");
  const keyFile = (name, content, mode = 0o600) => (writeFileSync(join(scratch, name), content, { mode }), { SKIFF_RECEIPT_KEY_FILE: join(scratch, name) });
  for (const env of [keyFile("short", "k"), keyFile("open", key, 0o640), { SKIFF_RECEIPT_KEY_FILE: join(scratch, "absent") }])
    await assertFails(["mcp", "--tools", "bridge"], /SKIFF_RECEIPT_KEY_FILE/, { env });

  const keyed = await startBridge(scratch, { env: { ...keyFile("key", key), LIGHTPANDA_RUN_DIR: light.runs } });
  const { receipt_id } = await keyed.call("record", { url, actions: booking, inputs });
  const receipt = keyed.receipt(receipt_id);
  assert.equal(receipt.key_id, hmac("key-id").slice(0, 16));
  assert.deepEqual([receipt.steps[2].result_hmac, receipt.steps[2].result_sha256], [hmac(`step\n${receipt_id}\n3\n["Oslo","Tromsø"]`), undefined]);
  assert.equal(receipt.receipt_hmac, hmac(`receipt\n${canonical({ ...receipt, receipt_hmac: undefined, receipt_sha256: undefined })}`));
  assert.equal((await keyed.call("replay", { receipt_id, inputs })).outcome, "PASS");

  const mismatch = "ValueError: Evidence receipt key mismatch";
  assert.equal(await light.error("replay", { receipt_id, inputs }), mismatch);
  assert.equal(await keyed.error("replay", { receipt_id: (await light.call("record", { url, actions: booking })).receipt_id }), mismatch);
  writeFileSync(keyed.pathOf(receipt_id), resealed({ ...receipt, steps: [] }));
  assert.equal(await keyed.error("replay", { receipt_id, inputs }), integrity);
  await keyed.close();
});

test("a server that is killed as it writes leaves no torn receipt", async () => {
  const actions = Array(24).fill({ type: "text", selector: `#${"a".repeat(1000)}` });
  for (let round = 0; round < 6; round++) {
    const bridge = await startBridge(scratch);
    // The folder appears just before the receipt is written, and the file's name at the earliest moment that a part could.
    if (round % 2) mkdirSync(bridge.runs);
    const watcher = watch(round % 2 ? bridge.runs : bridge.folder, (event, name) => {
      if (name !== "runs" && round % 2 === 0) return;
      watcher.close();
      process.kill(bridge.pid, "SIGKILL");
    });
    await bridge.call("record", { url, actions }).catch(() => {});
    await bridge.close();
    watcher.close();
    assert.ok(existsSync(bridge.runs));
    for (const name of readdirSync(bridge.runs).filter((each) => each.endsWith(".json"))) {
      const text = readFileSync(join(bridge.runs, name), "utf8");
      assert.equal(text, resealed(JSON.parse(text)));
    }
  }
});

test("a record exports to a script that runs", async () => {
  const options = { env: light.environment };
  const record = async (actions) => (await light.call("record", { url, actions, inputs: { ...inputs, PORT: "" } })).receipt_id;
  const id = await record([...booking, { type: "attribute", selector: "a[class=\"trip\"]", name: "href" }, { type: "evaluate", expression: "1 + 1" }]);
  const script = await output(["receipt", "export", id], options);
  assert.deepEqual(script.split("\n").slice(2, 5), [`await page.goto("${url}");`, 'page.fill("#from", "$LP_PORT");', 'page.click("#search");']);
  await output(["receipt", "export", id, "-o", join(scratch, "flow.js")], options);
  const results = await output(["run", join(scratch, "flow.js")], { env: { LP_PORT: "Bodø", LP_REDACTED_STEP_5: "20 + 22" } });
  assert.deepEqual(JSON.parse(results), [["Bodø", "Tromsø"], [site.url("/1"), null], "42"]);

  await assertFails(["receipt", "export", await record([booking[0], { ...booking[0], value: "{{PORT}}" }])], /both be \$LP_PORT/, options);
  await assertFails(["receipt", "export", await record([{ type: "text", selector: "[title='$LP_X']" }])], /holds the text \$LP_/, options);
  writeFileSync(light.pathOf(id), "{}");
  await assertFails(["receipt", "export", id], /integrity check failed/, options);
  await assertFails(["receipt"], /usage/);
});
