// The real host, with the test in the place of each tab's process. docs/channel.md has the protocol.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

import { Rpc } from "../../../bench/rpc.js";
import { buildFolder, plainEnvironment, root } from "../../../scripts/project.js";
import { eventually } from "../cli/helpers.js";

const types = ["Start", "Cdp", "Call", "Reply", "Data", "End", "Credit", "Cancel", "Notice"];
const headerBytes = 16;

export function header(type, id, jsonBytes, otherBytes = 0) {
  return Buffer.from(new Uint32Array([types.indexOf(type), id, jsonBytes, otherBytes]).buffer);
}

/** One tab's process. `received` lists the host's messages as `{type, id, json, bytes}`. */
class MockProcess {
  received = [];
  #unread = Buffer.alloc(0);
  #lastId = 0;

  constructor(socket) {
    this.socket = socket.on("error", () => {}).on("data", (bytes) => this.#read(bytes));
  }

  #read(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    while (this.#unread.length >= headerBytes) {
      const [type, id, jsonBytes, otherBytes] = [0, 4, 8, 12].map((at) => this.#unread.readUInt32LE(at));
      const end = headerBytes + jsonBytes + otherBytes;
      if (this.#unread.length < end) return;
      const json = JSON.parse(this.#unread.toString("utf8", headerBytes, end - otherBytes) || "null");
      this.received.push({ type: types[type], id, json, bytes: this.#unread.toString("utf8", end - otherBytes, end) });
      this.#unread = this.#unread.subarray(end);
    }
  }

  /** The first message, past or to come, that matches. */
  async heard(matches) {
    await eventually(() => this.received.some(matches), `a message for which ${matches}`);
    return this.received.find(matches);
  }

  /** `json` may be text, to be sent as it is. */
  send(type, id, json) {
    const text = Buffer.from(typeof json === "string" ? json : JSON.stringify(json));
    this.socket.write(Buffer.concat([header(type, id, text.length), text]));
  }

  notify(method, params) {
    this.send("Notice", 0, { method, params });
  }

  /** Gives `{id, result, error}`. */
  async call(method, params) {
    const id = ++this.#lastId;
    this.send("Call", id, { method, params });
    return { id, ...(await this.heard((each) => each.type === "Reply" && each.id === id)).json };
  }

  /** Resolves once the host has handled all that was sent. */
  async settle() {
    await this.call("no.such.service", {});
  }

  fetch(url, params) {
    return this.call("http.fetch", { url, method: "GET", headers: [], credentials: true, targetId: this.targetId, ...params });
  }

  navigate(url) {
    return this.fetch(url, { topLevelNavigation: true, destination: "document" });
  }

  async bodyOf({ id }) {
    await this.heard((each) => each.type === "End" && each.id === id);
    return this.received.filter((each) => each.type === "Data" && each.id === id).map(({ bytes }) => bytes).join("");
  }
}

/** Puts a copy of a program that starts skiff-engine into `folder`, beside the stand-in. */
export function installWithMockEngine(folder, program) {
  const relay = readFileSync(join(root, "tests/support/relay_engine.py"), "utf8");
  writeFileSync(join(folder, "skiff-engine"), `#!${process.env.SKIFF_TEST_PYTHON} -S\n${relay}`, { mode: 0o755 });
  copyFileSync(join(buildFolder, "bin", program), join(folder, program));
  const arrivals = new EventEmitter();
  const listener = createServer(async (socket) => {
    const engine = new MockProcess(socket.unref());
    engine.targetId = (await engine.heard(({ type }) => type === "Start")).json.targetId;
    arrivals.emit("process", engine);
  });
  listener.listen(join(folder, "engine.sock")).unref();
  return { path: join(folder, program), nextProcess: async () => (await once(arrivals, "process"))[0] };
}

/** A browser for the length of the test. `output()` is all that its client has been sent. */
export function startHost(t, { path, nextProcess }) {
  const child = spawn(path, ["light"], { env: plainEnvironment, stdio: ["pipe", "pipe", "ignore"] });
  t.after(() => (child.stdin.end(), once(child, "close")));
  const rpc = new Rpc(child.stdout, child.stdin, "\n");
  let output = "";
  child.stdout.on("data", (bytes) => (output += bytes));

  async function openTab(browserContextId) {
    const [engine, { targetId }] = await Promise.all([nextProcess(), rpc.call("Target.createTarget", { url: "about:blank", browserContextId })]);
    const { sessionId } = await rpc.call("Target.attachToTarget", { targetId, flatten: true });
    return Object.assign(engine, { sessionId, ask: (method, params) => rpc.call(method, params, { sessionId }) });
  }
  return { call: (method, params) => rpc.call(method, params), openTab, nextProcess, output: () => output };
}
