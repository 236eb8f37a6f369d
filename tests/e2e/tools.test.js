// Every tool, argument and kind of failure, through the MCP SDK's client. Both engines face the same
// expectations once node ids and the server's origin are masked.
import assert from "node:assert/strict";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { startMcp } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { engines } from "../support/skiff.js";
import { assertValid } from "./mcp/schema.js";
import { actionTests } from "./tools/actions.js";
import { formTests } from "./tools/forms.js";
import { navigationTests } from "./tools/navigation.js";
import { readingTests } from "./tools/reading.js";
import { scriptingTests } from "./tools/scripting.js";
import { stateTests, variables } from "./tools/state.js";

const failureKinds = ["InvalidParams", "NodeNotFound", "NotActionable", "FrameNotLoaded", "NavigationTimeout", "DialogOpen", "Timeout"];

class Browser {
  used = new Set();
  #routes = {
    "/search/keenable/v1/search/public": (request, response) => response.end('{"results":[]}'),
  };
  #pages = 0;

  async start(engine) {
    this.folder = realpathSync(mkdtempSync(join(tmpdir(), "skiff-test-")));
    this.server = await startServer({ routes: this.#routes });
    this.mcp = await startMcp({
      engine,
      cwd: this.folder,
      args: ["--bind-secret", "LP_BANK=localhost", "--download-dir", "saved"],
      env: { ...variables, SKIFF_SEARCH_URL: this.server.url("/search") },
    });
    this.tools = (await this.mcp.client.listTools()).tools;
  }

  async stop() {
    await this.mcp.close();
    this.server.close();
    rmSync(this.folder, { recursive: true });
  }

  /** The URL of a new page with this markup, or this handler. */
  serve(page, path = `/p${++this.#pages}`) {
    this.#routes[path] = typeof page === "string" ? `<!doctype html>${page}` : page;
    return this.server.url(path);
  }

  async open(page) {
    const url = this.serve(page);
    assert.equal(await this.text("goto", { url }), "Navigated. HTTP 200 OK.");
    return url;
  }

  mask(text) {
    return text
      .replaceAll(this.server.origin, "")
      .replace(/\/p\d+/g, "/page")
      .replace(/(backendNodeId"?: ?|^[-+~ ]*|@)\d+(?=[ ,})\]]|$)/gm, (match, prefix) => (match === text ? match : `${prefix}#`));
  }

  async call(name, args = {}) {
    const { text, ...result } = await this.mcp.call(name, args);
    assertValid("2025-11-25", "CallToolResult", result);
    for (const used of [name, ...Object.keys(args).map((key) => `${name}.${key}`)]) this.used.add(used);
    if (result.isError) this.used.add(text.split(":")[0]);
    return { ...result, raw: text, text: this.mask(text) };
  }

  async raw(name, args) {
    const result = await this.call(name, args);
    assert.equal(result.isError, false, `${name} failed: ${result.raw}`);
    return result.raw;
  }

  async text(name, args) {
    return this.mask(await this.raw(name, args));
  }

  async json(name, args) {
    const text = (await this.raw(name, args)).replaceAll(this.server.origin, "");
    return JSON.parse(text, (key, value) => (key === "backendNodeId" ? undefined : value));
  }

  async error(name, args) {
    const result = await this.call(name, args);
    assert.equal(result.isError, true, `${name} succeeded: ${result.raw}`);
    return result.text;
  }

  run = (script) => this.raw("evaluate", { script });

  async idOf(selector) {
    return Number((await this.raw("waitForSelector", { selector })).match(/\d+$/)[0]);
  }
}

for (const { engine, skip } of engines) {
  describe(`tools on ${engine}`, { skip }, () => {
    const browser = new Browser();
    before(() => browser.start(engine));
    after(() => browser.stop());

    let declared = 0;
    let ran = 0;
    function it(name, body) {
      declared++;
      test(name, () => (ran++, body()));
    }
    for (const add of [navigationTests, readingTests, scriptingTests, actionTests, formTests, stateTests]) add(it, browser);

    test("the suite uses every tool, argument and kind of failure", (context) => {
      if (ran < declared) return context.skip("only part of the suite ran");
      const all = browser.tools.flatMap(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties).map((key) => `${name}.${key}`)]);
      assert.deepEqual([...all, ...failureKinds].filter((name) => !browser.used.has(name)), []);
    });
  });
}
