// Runs one CDP scenario on Chromium and on `skiff serve`, and requires the same transcript of both.
//
//   const compare = differential();
//   compare("querySelector", async (page) => {
//     await page.open("<p>Text");
//     const { root } = await page.setUp("DOM.getDocument");
//     await page.call("DOM.querySelector", { nodeId: root.nodeId, selector: "p" });
//   });
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { CdpSocket } from "./cdp_socket.js";
import { protocolProblems } from "./protocol_check.js";
import { startChromium, startServe } from "./serve.js";
import { startServer } from "./server.js";
import { skipWithoutChromium } from "./skiff.js";

const idKey = /^(id|guid|identifier|handle|stream)$|Ids?$/;
const timeKey = /^(timestamp|wallTime|timing|responseTime|date)$/i;

/** One page in a browser context of its own, and the transcript of what was said with it. */
class Scenario {
  transcript = [];
  problems = new Set();
  #ids = new Map();
  #watched = new Map();

  constructor(socket, server, pages, omit) {
    Object.assign(this, { socket, server, pages, omit });
    socket.on("message", (message) => {
      for (const problem of protocolProblems(message)) this.problems.add(problem);
      const shown = message.id === undefined && this.#watched.get(message.method)?.(message.params, message.sessionId);
      if (shown) this.note({ event: message.method, params: shown });
    });
  }

  async start() {
    Object.assign(this, await this.socket.call("Target.createBrowserContext", { disposeOnDetach: true }));
    Object.assign(this, await this.socket.call("Target.createTarget", { url: "about:blank", browserContextId: this.browserContextId }));
    Object.assign(this, await this.socket.call("Target.attachToTarget", { targetId: this.targetId, flatten: true }));
  }

  /** Ids become numbers in order of first sight, so which of them are equal still counts. */
  #mask(value, key = "") {
    if (Array.isArray(value)) return value.map((item) => this.#mask(item, key));
    if (value && typeof value === "object") {
      const keys = Object.keys(value).sort().filter((each) => !this.omit.includes(each) && !timeKey.test(each) && value[each] !== undefined);
      return Object.fromEntries(keys.map((each) => [each, this.#mask(value[each], each)]));
    }
    if (!idKey.test(key) || !value) return value;
    // Small numbers and counters of different kinds collide by chance.
    const name = /^[0-9A-F]{32}$/.test(value) ? value : `${key.replace(/s$/, "")} ${value}`;
    if (!this.#ids.has(name)) this.#ids.set(name, `#${this.#ids.size + 1}`);
    return this.#ids.get(name);
  }

  /** Adds any value to the transcript, and gives it back. */
  note(value) {
    this.transcript.push(this.#mask(value));
    return value;
  }

  /** From now on this event is transcribed, in order, as `show(params, sessionId)` gives it; falsy leaves it out. */
  watch(event, show = (params) => params) {
    this.#watched.set(event, show);
  }

  /** Transcribes the reply, through `show` if it is a result. A null `sessionId` is the browser's own session. */
  async call(method, params, { show = (result) => result, sessionId = this.sessionId } = {}) {
    const { result, error } = await this.socket.send(method, params, sessionId ?? undefined);
    this.note(error ? { method, code: error.code, message: error.message } : { method, result: show(result) });
    return result;
  }

  /** A command that must succeed, and is left out of the transcript. */
  setUp(method, params, sessionId = this.sessionId) {
    return this.socket.call(method, params, sessionId ?? undefined);
  }

  next(event, matches) {
    return this.socket.next(event, matches);
  }

  /** An expression's value, left out of the transcript. */
  async evaluate(expression) {
    const { result, exceptionDetails } = await this.setUp("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  /** Transcribes an effect: the value of an expression in the page. */
  async effect(expression) {
    const value = await this.evaluate(expression);
    this.transcript.push({ expression, value });
    return value;
  }

  /** The URL of a page with this markup, or this handler. It is the same for both browsers. */
  serve(page) {
    const path = `/page${(this.served = (this.served ?? 0) + 1)}`;
    this.pages[path] = typeof page === "string" ? `<!doctype html>${page}` : page;
    return this.server.url(path);
  }

  /** Loads markup or a URL, with the Page domain enabled. */
  async open(page) {
    const url = /^https?:/.test(page) ? page : this.serve(page);
    await this.setUp("Page.enable");
    // Chromium may still be loading the blank page that the tab began with.
    let hasCommitted = false;
    const committed = this.next("Page.frameNavigated", ({ frame }) => (hasCommitted = frame.id === this.targetId && frame.url !== "about:blank"));
    const loaded = this.next("Page.loadEventFired", (params, session) => hasCommitted && session === this.sessionId);
    await Promise.all([committed, loaded, this.setUp("Page.navigate", { url })]);
    return url;
  }
}

/** Gives `compare(name, scenario, { omit })`, which declares a test. `omit` lists keys that may differ. */
export function differential({ routes = {} } = {}) {
  let server, skiff, chromium;
  before(async () => {
    if (!skipWithoutChromium) [server, skiff, chromium] = await Promise.all([startServer({ routes }), startServe(), startChromium()]);
  });
  after(() => Promise.all([server, skiff, chromium].map((each) => each?.close())));

  async function play(browser, scenario, omit) {
    const page = new Scenario(await CdpSocket.connect(browser.wsUrl), server, routes, omit);
    try {
      await page.start();
      await scenario(page);
      return { transcript: [...page.transcript], problems: [...page.problems] };
    } finally {
      page.socket.close();
    }
  }

  return (name, scenario, { omit = [] } = {}) =>
    test(name, { skip: skipWithoutChromium, timeout: 60_000 }, async () => {
      const expected = await play(chromium, scenario, omit);
      const actual = await play(skiff, scenario, omit);
      assert.notEqual(expected.transcript.length, 0, "the scenario transcribed nothing");
      assert.deepEqual(actual.transcript, expected.transcript);
      assert.deepEqual(actual.problems, []);
    });
}
