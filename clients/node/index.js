// Skiff, a browser for agents and automation.
import { randomUUID } from "node:crypto";

import { startServer } from "./process.js";
import { Result, SkiffError, ToolError } from "./results.js";
import { Session } from "./session.js";
import { Tools } from "./tools.js";

export { findBinary, runScript } from "./process.js";
export { Result, ScriptError, ScriptOutput, SkiffError, ToolError } from "./results.js";

/** @typedef {import("./process.js").Options} Options */

/** A session of tabs and cookies, with a method for each tool. */
export class Browser extends Tools {
  #session;
  #end;
  /** @type {Promise<void> | undefined} */
  #closing;

  /** @param {Session} session @param {() => Promise<void>} end */
  constructor(session, end) {
    super((name, { signal, ...given }) => this.call(name, given, { signal }));
    this.#session = session;
    this.#end = end;
  }

  /**
   * Calls a tool of any tool set, by its MCP name.
   * @param {string} name @param {Record<string, unknown>} [given] @param {{ signal?: AbortSignal }} [control]
   * @returns {Promise<Result>}
   */
  async call(name, given = {}, { signal } = {}) {
    const reply = await this.#request("tools/call", { name, arguments: given }, signal);
    /** @type {{ type: string, text: string, data: string }[]} */
    const parts = reply.content;
    const text = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
    if (reply.isError) throw new ToolError(text);
    const image = parts.find((part) => part.type === "image");
    return new Result(text, image && Buffer.from(image.data, "base64"), reply.structuredContent);
  }

  /**
   * The tools' declarations, as a model needs them.
   * @returns {Promise<{ name: string, description: string, inputSchema: object }[]>}
   */
  async listTools() {
    return (await this.#request("tools/list")).tools;
  }

  /**
   * Another session of the same Skiff. It shares no tabs or cookies, and runs in parallel.
   * @param {string} [name] @returns {Promise<Browser>}
   */
  session(name) {
    return connect(this.#session.url, { token: this.#session.token, session: name });
  }

  /** Stops the Skiff that `start` started, or ends a session that has no name. */
  close() {
    return (this.#closing ??= this.#end());
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }

  /** @param {string} method @param {object} [params] @param {AbortSignal} [signal] */
  #request(method, params, signal) {
    if (this.#closing) throw new SkiffError("this browser has been closed");
    return this.#session.request(method, params, signal);
  }
}

/** Starts a Skiff of its own. @param {Options} [options] */
export async function start(options = {}) {
  const { address, token, stop } = await startServer("mcp", options);
  // Only the default session has the cookie files and the profile.
  return new Browser(new Session(address, token, "default"), stop);
}

/**
 * Connects to `skiff mcp --port`, in a new session unless one is named. The token defaults to $SKIFF_TOKEN.
 * @param {string} url @param {{ token?: string, session?: string }} [options]
 */
export async function connect(url, { token = process.env.SKIFF_TOKEN, session: name } = {}) {
  const session = new Session(url, token, name || randomUUID());
  await session.request("ping");
  return new Browser(session, async () => (name ? undefined : session.end()));
}

/**
 * Starts a Skiff for a CDP driver. Its `endpoint` is for Playwright's `connectOverCDP`, or is Puppeteer's
 * `browserWSEndpoint`.
 * @param {Options} [options]
 * @returns {Promise<{ endpoint: string, close: () => Promise<void> } & AsyncDisposable>}
 */
export async function serve(options = {}) {
  const { address, token, stop } = await startServer("serve", options);
  const endpoint = `${address.replace(/^http/, "ws")}/devtools/browser?token=${encodeURIComponent(token)}`;
  return { endpoint, close: stop, [Symbol.asyncDispose]: stop };
}
