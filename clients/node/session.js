// One MCP session, over HTTP. Each request has a connection of its own, because closing that cancels it.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

import { SkiffError } from "./results.js";

/** @param {number | undefined} status @param {string} body */
function readReply(status, body) {
  if (status === 202) return undefined;
  let reply;
  try {
    reply = JSON.parse(body);
  } catch {
    // A refusal may be plain text.
  }
  if (reply?.result) return reply.result;
  throw new SkiffError(reply?.error?.message ?? `HTTP ${status}: ${body.slice(0, 200).trim()}`);
}

export class Session {
  /** @param {string} url @param {string | undefined} token @param {string} id */
  constructor(url, token, id) {
    if (!/^https?:\/\//.test(url) || !URL.canParse(url))
      throw new SkiffError(`'${url}' is not an address such as http://127.0.0.1:8000/mcp`);
    this.url = url;
    this.token = token;
    this.id = id;
  }

  /** @param {string} method @param {object} [params] @param {AbortSignal} [signal] */
  request(method, params = {}, signal) {
    return this.#send("POST", JSON.stringify({ jsonrpc: "2.0", id: randomUUID(), method, params }), signal);
  }

  async end() {
    // It may have expired, or its server may have gone.
    await this.#send("DELETE").catch(() => {});
  }

  /** Not fetch, which gives up on a call after five minutes.
   * @param {string} method @param {string} [body] @param {AbortSignal} [signal] */
  async #send(method, body, signal) {
    const url = new URL(this.url);
    const headers = {
      "content-type": "application/json",
      accept: "application/json",
      "mcp-session-id": this.id,
      ...(this.token && { authorization: `Bearer ${this.token}` }),
    };
    const request = (url.protocol === "https:" ? https : http).request(url, { method, headers, signal, agent: false });
    try {
      // Later errors surface while the body is read.
      const [response] = await once(request.on("error", () => {}).end(body), "response");
      return readReply(response.statusCode, await text(response));
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof SkiffError) throw cause;
      throw new SkiffError(`cannot reach Skiff at ${url.host}: ${/** @type {Error} */ (cause).message}`, { cause });
    }
  }
}
