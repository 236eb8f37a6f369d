// A raw CDP client over a WebSocket.
import { EventEmitter, once } from "node:events";

/** Emits "message" for everything that arrives, in order. A reply also carries its command's `method`. */
export class CdpSocket extends EventEmitter {
  #pending = new Map();
  #lastId = 0;

  static async connect(url) {
    const socket = new WebSocket(url);
    await Promise.race([once(socket, "open"), once(socket, "error").then(() => Promise.reject(new Error(`cannot connect to ${url}`)))]);
    return new CdpSocket(socket);
  }

  constructor(socket) {
    super().setMaxListeners(0);
    this.socket = socket;
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data);
      const command = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      this.emit("message", { method: command?.method, ...message });
      command?.resolve(message);
    });
    socket.addEventListener("close", () => {
      for (const { resolve } of this.#pending.values()) resolve({ error: { message: "the socket closed" } });
    });
  }

  /** The whole reply, with its `result` or `error`. */
  send(method, params = {}, sessionId = undefined) {
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise((resolve) => this.#pending.set(id, { method, resolve }));
  }

  /** The result of a command that must succeed. */
  async call(method, params, sessionId) {
    const { result, error } = await this.send(method, params, sessionId);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }

  /** The parameters of the next such event for which `matches(params, sessionId)` holds. */
  next(event, matches = () => true, timeout = 15_000) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no ${event} came`)), timeout).unref();
      const listener = ({ id, method, params, sessionId }) => {
        if (id !== undefined || method !== event || !matches(params, sessionId)) return;
        clearTimeout(timer);
        this.off("message", listener);
        resolve(params);
      };
      this.on("message", listener);
    });
  }

  close() {
    this.socket.close();
  }
}
