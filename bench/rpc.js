// Requests and replies over a pair of pipes, which is all that MCP and CDP need here.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { PassThrough, Writable } from "node:stream";

import { plainEnvironment, skiffPath } from "../scripts/project.js";

/** @typedef {import("node:stream").Readable} Readable */

export class Rpc {
  #lastId = 0;
  /** What waits for each reply id or event name. @type {Map<number | string, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #output;
  #separator;

  /** @param {Readable} input @param {Writable} output @param {string} separator */
  constructor(input, output, separator) {
    this.#output = output.on("error", () => {});
    this.#separator = separator;
    let pending = "";
    input.setEncoding("utf8").on("data", (text) => {
      // Only the new text is searched, or a long message would take time by the square of its length.
      const messages = text.split(separator);
      messages[0] = pending + messages[0];
      pending = messages.pop() ?? "";
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    input.on("close", () => this.#waiting.forEach(({ reject }) => reject(new Error("the browser ended"))));
  }

  /** @param {string} method @param {object} params @param {object} envelope more members of the message */
  call(method, params = {}, envelope = {}) {
    const id = ++this.#lastId;
    this.#output.write(JSON.stringify({ ...envelope, id, method, params }) + this.#separator);
    return this.next(id);
  }

  /** @param {number | string} key a reply's id or an event's name @returns {Promise<any>} */
  next(key) {
    const waiter = Promise.withResolvers();
    this.#waiting.set(key, waiter);
    return waiter.promise;
  }

  /** @param {{id?: number, method: string, params?: unknown, result?: unknown, error?: {message: string}}} message */
  #receive({ id, method, params, result, error }) {
    const waiter = this.#waiting.get(id ?? method);
    this.#waiting.delete(id ?? method);
    if (error) waiter?.reject(new Error(error.message));
    else waiter?.resolve(result ?? params);
  }
}

/** @param {{stdin: Writable, stdout: Readable}} server an MCP server on stdio */
export async function connectMcp(server) {
  const rpc = new Rpc(server.stdout, server.stdin, "\n");
  const envelope = { jsonrpc: "2.0" };
  const clientInfo = { name: "skiff-bench", version: "1" };
  await rpc.call("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }, envelope);

  /** @param {string} name @param {object} toolArguments @returns {Promise<string>} */
  return async (name, toolArguments = {}) => {
    const { content, isError } = await rpc.call("tools/call", { name, arguments: toolArguments }, envelope);
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return content[0].text;
  };
}

/** @param {string} url a CDP socket */
export async function connectCdp(url) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  const input = new PassThrough();
  socket.addEventListener("message", ({ data }) => input.write(`${data}\n`));
  socket.addEventListener("close", () => input.end());
  const output = new Writable({ decodeStrings: false, write: (message, encoding, done) => (socket.send(message.trimEnd()), done()) });
  return { rpc: new Rpc(input, output, "\n"), close: () => socket.close() };
}

/** Empty if the process has just ended. @param {number} pid @param {string} name */
export function processFile(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

/** @param {number} pid @returns {number[]} */
export function descendantsOf(pid) {
  const children = globSync("task/*/children", { cwd: `/proc/${pid}` }).flatMap((name) => processFile(pid, name).split(" "));
  return children.filter(Boolean).map(Number).flatMap((child) => [child, ...descendantsOf(child)]);
}

/** Of a process and its descendants, in MiB. @param {number} pid */
export function pssOf(pid) {
  const own = (/** @type {number} */ each) => Number(/^Pss: +(\d+)/m.exec(processFile(each, "smaps_rollup"))?.[1] ?? 0) / 1024;
  return [pid, ...descendantsOf(pid)].reduce((total, each) => total + own(each), 0);
}

/** @param {string} engine */
export async function startSkiff(engine) {
  const skiff = spawn(skiffPath, ["mcp", "--engine", engine], {
    env: plainEnvironment,
    stdio: ["pipe", "pipe", "ignore"],
  });
  return { tool: await connectMcp(skiff), pid: skiff.pid ?? 0, close: () => skiff.stdin.end() };
}
