import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { startMcp } from "../../support/mcp.js";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const canonical = (value) =>
  JSON.stringify(value, (key, each) => (each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each));

export const bookingPage = `<title>Book</title><input id=from><select id=day><option value=mon>Monday<option value=fri>Friday</select>
  <button id=search onclick="trips.innerHTML = '<a class=trip href=/1>' + from.value + '</a><a class=trip> Tromsø </a>'">Search</button><div id=trips></div>`;

/** A bridge server that may reach 127.0.0.1, with temporary files and receipts in a folder of its own under `parent`. */
export async function startBridge(parent, { engine = "light", args = ["--allow-private", "127.0.0.1"], env = {} } = {}) {
  const folder = mkdtempSync(join(parent, "b"));
  const environment = { LIGHTPANDA_RUN_DIR: join(folder, "runs"), TMPDIR: folder, ...env };
  const mcp = await startMcp({ engine, args: ["--tools", "bridge", ...args], env: environment });
  const runs = environment.LIGHTPANDA_RUN_DIR;

  async function call(name, toolArguments) {
    const { text, isError } = await mcp.call(`lightpanda_${name}`, toolArguments);
    const reply = JSON.parse(text);
    assert.equal(isError, reply.status === "FAIL" || ["FAIL", "BLOCKED"].includes(reply.outcome), text);
    return reply;
  }
  const pathOf = (id) => join(runs, `${id}.json`);
  return {
    ...mcp,
    folder,
    runs,
    environment,
    call,
    pathOf,
    error: async (name, toolArguments) => (await call(name, toolArguments)).error,
    receipt: (id) => JSON.parse(readFileSync(pathOf(id), "utf8")),
    sockets: () => readdirSync(folder, { recursive: true }).filter((path) => path.endsWith("cdp.sock")).map((path) => join(folder, path)),
  };
}
