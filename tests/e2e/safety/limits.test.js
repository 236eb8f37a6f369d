// The limits of docs/limits.md that no other file tests. After each refusal the server goes on.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines, runSkiff } from "../../support/skiff.js";
import { scratchFolder } from "../cli/helpers.js";

function blackPng(width, height) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type, bytes) => {
    const body = Buffer.concat([Buffer.from(type), bytes]);
    return [number(bytes.length), body, number(crc32(body))];
  };
  const head = Buffer.concat([number(width), number(height), Buffer.of(1, 0, 0, 0, 0)]);
  const rows = deflateSync(Buffer.alloc((Math.ceil(width / 8) + 1) * height));
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunk("IHDR", head), ...chunk("IDAT", rows), ...chunk("IEND", Buffer.of())]);
}

const folder = scratchFolder();
const server = await startServer({
  routes: {
    "/ok": "<!doctype html><p>Fine",
    "/png": (request, response, { searchParams: query }) => response.end(blackPng(Number(query.get("width")), 10_000)),
    "/hops": (request, response, { search }) => {
      const left = Number(search.slice(1));
      response.writeHead(left ? 302 : 200, { location: `/hops?${left - 1}`, "content-type": "text/html" }).end("There");
    },
  },
});
after(() => server.close());
const url = server.url("/ok");
const skip = !engines.some(({ engine }) => engine === "light") && "the light engine was not chosen";
const skipUnlessHeavy = !process.env.SKIFF_TEST_HEAVY && "SKIFF_TEST_HEAVY is not set";

async function start(context, ...args) {
  const mcp = await startMcp({ args, cwd: folder });
  context.after(() => mcp.close());
  await mcp.text("goto", { url });
  return { ...mcp, evaluate: (script) => mcp.text("evaluate", { script, timeout: 60_000 }) };
}

describe("limits", { skip }, () => {
  const worker = (source) => `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(source)}])))`;
  // Each holds 400 MB, or a million nodes, and then says that it has survived.
  const buffers = "self.kept = Array.from({ length: 40 }, () => new Uint8Array(1e7).fill(1))";
  const hogs = {
    buffers,
    "the DOM's text": "for (let count = 0; count < 400; count++) document.body.append('a'.repeat(1e6))",
    nodes: "for (let count = 0; count < 19; count++) document.body.append(document.body.cloneNode(true))",
    "a worker's buffers": `await new Promise((resolve) => (${worker(`${buffers}; for (const end = performance.now() + 3000; performance.now() < end; ); postMessage(0)`)}.onmessage = resolve))`,
  };
  for (const [name, script] of Object.entries(hogs)) {
    test(`memory outside the heap counts: ${name}`, async (context) => {
      const mcp = await start(context, "--v8-max-heap-mb", "32", "--clock", "real");
      const { text } = await mcp.call("evaluate", { script: `${script}; await new Promise((resolve) => setTimeout(resolve, 3000)); return "survived"` });
      assert.match(text, /^PageCrashed: the page ran out of memory/);
      assert.equal(await mcp.text("markdown", { url }), "Fine\n");
    });
  }

  test("a script heap ends its tab long before the limit on all memory", async (context) => {
    const mcp = await start(context, "--v8-max-heap-mb", "32");
    const { text } = await mcp.call("evaluate", { script: "Array.from({ length: 120 }, () => new Array(1e5).fill(0.5)).length" });
    assert.match(text, /^PageCrashed: the page ran out of memory/);
  });

  const addFrame = "const add = (to) => to.body.appendChild(to.createElement('iframe')).contentDocument;";

  test("nesting of frames", async (context) => {
    const mcp = await start(context);
    assert.equal(await mcp.evaluate(`{ ${addFrame} let depth = 0; for (let at = document; depth < 70 && (at = add(at)); ) depth++; depth }`), "64");
  });

  test("frames of a tab", { skip: skipUnlessHeavy }, async (context) => {
    const mcp = await start(context, "--watchdog-ms", "0");
    assert.equal(await mcp.evaluate(`{ ${addFrame} let count = 1; while (count < 1010 && add(document)) count++; count }`), "1000");
  });

  test("workers", async (context) => {
    const mcp = await start(context);
    const script = `const outcome = (worker) => new Promise((resolve) => (worker.onmessage = worker.onerror = (event) => resolve(event.type)));
      const types = await Promise.all(Array.from({ length: 130 }, () => outcome(${worker("onmessage = () => {}; postMessage(0)")})));
      return types.filter((type) => type === "error").length`;
    assert.equal(await mcp.evaluate(script), "2");
  });

  test("redirects, and steps of history", async (context) => {
    const mcp = await start(context);
    await mcp.text("goto", { url: server.url("/hops?20") });
    assert.equal(await mcp.evaluate("for (let step = 0; step < 60; step++) history.pushState(step, ''); history.length"), "50");
    assert.match((await mcp.call("goto", { url: server.url("/hops?21") })).text, /TooManyRedirects/);
  });

  test("pixels of an image, and of a screenshot", async (context) => {
    const mcp = await start(context, "--viewport", "100x100");
    async function pictureWithImage(width) {
      await mcp.evaluate(`document.body.innerHTML = '<img width=50 height=50 src="/png?width=${width}">'; document.images[0].decode()`);
      return (await mcp.call("screenshot")).content.find(({ type }) => type === "image").data;
    }
    const [small, huge] = [await pictureWithImage(8), await pictureWithImage(10_001)];
    assert.ok(huge !== small, "the huge image was decoded");
    await mcp.evaluate("document.body.style = 'width: 11000px; height: 10000px'");
    const { text } = await mcp.call("screenshot", { selector: "body", path: "huge.png" });
    assert.match(text, /a picture of 11000x10000 pixels is too large/);
  });

  test("tabs of a session", { skip: skipUnlessHeavy }, async (context) => {
    const mcp = await start(context);
    for (let open = 1; open < 500; open++) await mcp.text("tabs", { action: "open" });
    assert.match((await mcp.call("tabs", { action: "open" })).text, /a session may have 500 tabs/);
    await mcp.text("tabs", { action: "close" });
    await mcp.text("tabs", { action: "open", url });
  });

  test("local storage of all origins together", async (context) => {
    const mcp = await start(context);
    const originUrl = (index) => url.replace("127.0.0.1", `a${index}.localhost`);
    // Three bytes a character make 15 MB for each origin.
    for (let index = 0; index < 9; index++) await mcp.text("evaluate", { url: originUrl(index), script: "localStorage.a = '€'.repeat(5e6), 0" });
    await mcp.text("tabs", { action: "open" });
    const lengthAt = (index) => mcp.text("evaluate", { url: originUrl(index), script: "localStorage.length" });
    assert.deepEqual([await lengthAt(7), await lengthAt(8)], ["1", "0"]);
    assert.match(mcp.log(), /local storage is full/);
  });

  test("a message on standard input", async () => {
    const ping = (id, padding) => `${JSON.stringify({ jsonrpc: "2.0", id, method: "ping", params: { padding } })}\n`;
    const { stdout } = await runSkiff(["mcp"], { input: ping(1, "a".repeat(65 << 20)) + ping(2) });
    assert.match(stdout, /The message is over 64 MiB.*\n.*"id":2,"result"/);
  });
});
