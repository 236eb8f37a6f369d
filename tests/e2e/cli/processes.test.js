// A page that goes wrong ends alone and says how, and nothing outlives the host.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { chromiumPath } from "../../../scripts/project.js";
import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines, skipUnlessLoopbackOnly } from "../../support/skiff.js";
import { assertFails, childrenOf, closedPort, descendantsOf, eventually, isAlive, isRunning, output, scratchFolder } from "./helpers.js";

const folder = scratchFolder();
const hog = "const kept = []; for (;;) kept.push(new Array(1e5).fill(kept.length + 0.5));";
const server = await startServer({
  routes: {
    "/ok": "<p>Fine</p><script>console.log('hello')</script>",
    "/hog": `<script>${hog}</script>`,
    "/loop": "<p>Before</p><script>for (;;);</script><p>After",
    "/timer": "<body><script>setTimeout(() => document.body.append(Math.round(performance.now() / 6e4)), 6e5)</script>",
  },
});
after(() => server.close());
const url = server.url("/ok");

async function start(context, engine, ...args) {
  const mcp = await startMcp({ engine, args });
  context.after(() => mcp.close());
  await mcp.text("goto", { url });
  return mcp;
}

async function assertRecovers(mcp) {
  await mcp.text("consoleLogs");
  assert.equal(await mcp.text("goto", { url }), "Navigated. HTTP 200 OK.");
  assert.equal(await mcp.text("markdown"), "Fine\n");
  assert.equal(await mcp.text("consoleLogs"), "[log] hello\n");
}

for (const { engine, skip } of engines) {
  describe(`processes of ${engine}`, { skip }, () => {
    test("a tab that outgrows its heap ends alone", async (context) => {
      const mcp = await start(context, engine, "--v8-max-heap-mb", "64");
      await mcp.text("tabs", { action: "open", url: server.url("/ok").replace(server.origin, server.crossSiteOrigin) });
      const reason = engine === "light" ? /^PageCrashed: .*ran out of memory/ : /^PageCrashed: /;
      assert.match((await mcp.call("evaluate", { script: hog })).text, reason);
      assert.match((await mcp.call("markdown")).text, reason);
      await assertRecovers(mcp);
      await mcp.text("tabs", { action: "switch", id: 1 });
      assert.equal(await mcp.text("markdown"), "Fine\n");
    });

    test("the watchdog stops a script that never yields", async (context) => {
      const mcp = await start(context, engine, "--watchdog-ms", "3000");
      const looped = await mcp.call("evaluate", { script: "for (;;);" });
      assert.equal(looped.isError, true);
      assert.match(looped.text, /terminated|yield/i);
      // Chromium goes on with the page, and the light engine ends its process.
      const expected = engine === "light" ? /^PageCrashed: .*did not yield \(--watchdog-ms is 3000\)/ : /Before\n\nAfter/;
      assert.match((await mcp.call("markdown", { url: server.url("/loop") })).text, expected);
      await assertRecovers(mcp);
    });

    test("goto gets away from a page that is stuck in a script", async (context) => {
      const mcp = await start(context, engine);
      assert.match(await mcp.text("goto", { url: server.url("/loop"), timeout: 4000 }), /did not finish loading/);
      await assertRecovers(mcp);
    });

    test("when the engine itself dies, the next goto starts another", async (context) => {
      const mcp = await start(context, engine);
      const family = descendantsOf(mcp.pid);
      process.kill(childrenOf(mcp.pid)[0], "SIGKILL");
      await eventually(() => !family.some(isAlive), "the end of the engine");
      assert.match((await mcp.call("markdown")).text, /^PageCrashed: .*signal 9/);
      await assertRecovers(mcp);
    });

    for (const signal of ["SIGKILL", "SIGINT"]) {
      test(`nothing outlives a host that gets ${signal}, not even a busy page`, async () => {
        const mcp = await startMcp({ engine, env: { TMPDIR: folder } });
        await mcp.text("evaluate", { url, script: "setTimeout(() => { for (;;); }, 50)" });
        const family = [mcp.pid, ...descendantsOf(mcp.pid)];
        assert.ok(family.length >= 3);
        await eventually(() => family.slice(1).some(isRunning), "the loop");
        process.kill(mcp.pid, signal);
        await eventually(() => !family.some(isAlive), "the end of every process");
      });
    }
  });
}

describe("the light engine's tabs", () => {
  const tabOf = (mcp) => childrenOf(childrenOf(mcp.pid)[0])[0];

  test("a crash fails the pending call with the signal, and reload revives the page", async (context) => {
    const mcp = await start(context, "light");
    const pending = mcp.call("evaluate", { script: "fetch('/stall?crash')" });
    await eventually(() => server.requests.some((request) => request.url === "/stall?crash"), "the request");
    process.kill(tabOf(mcp), "SIGABRT");
    assert.match((await pending).text, /^PageCrashed: .*signal 6/);
    await mcp.text("history", { action: "reload" });
    assert.equal(await mcp.text("markdown"), "Fine\n");
  });

  test("a process that stops answering is killed", async (context) => {
    const mcp = await start(context, "light", "--watchdog-ms", "2000");
    const tab = tabOf(mcp);
    process.kill(tab, "SIGSTOP");
    assert.match((await mcp.call("markdown")).text, /^PageCrashed: the page stopped answering/);
    await eventually(() => !isAlive(tab), "the kill");
    await assertRecovers(mcp);
  });

  test("fetch names the heap cap", async () => {
    await assertFails(["fetch", server.url("/hog"), "--v8-max-heap-mb", "64"], /ran out of memory \(--v8-max-heap-mb is 64\)/);
  });

  test("waits skip idle time, unless the clock is real", async () => {
    const wait = ["fetch", server.url("/timer"), "--wait-script", "document.body.childNodes.length > 1"];
    assert.equal(await output([...wait, "--wait-ms", "900000"]), "10\n");
    await assertFails([...wait, "--wait-ms", "300", "--clock", "real"], /still falsy/);
  });
});

describe("--cdp-endpoint", { skip: engines.find(({ engine }) => engine === "chromium")?.skip ?? "Chromium was not chosen" }, () => {
  // A browser started like a user's makes requests of its own.
  test("attaches to a running browser, and leaves it as it was", { skip: skipUnlessLoopbackOnly }, async (context) => {
    const flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", `--user-data-dir=${join(folder, "running")}`, "about:blank"];
    const chromium = spawn(chromiumPath, flags, { stdio: ["ignore", "ignore", "pipe"], detached: true });
    context.after(async () => {
      process.kill(-chromium.pid, "SIGKILL");
      await once(chromium, "close");
    });
    let log = "";
    chromium.stderr.on("data", (bytes) => (log += bytes));
    await eventually(() => /ws:\S+\n/.test(log), "the debugger's address");
    const socket = log.match(/ws:\S+/)[0];
    const endpoint = `http://${new URL(socket).host}`;
    for (const address of [socket, endpoint]) assert.equal(await output(["fetch", url, "--cdp-endpoint", address]), "Fine\n");
    const pages = async () => (await (await fetch(`${endpoint}/json`)).json()).filter(({ type }) => type === "page");
    await eventually(async () => (await pages()).length === 1, "the closing of our tabs");
  });

  test("says when nothing is there", async () => {
    await assertFails(["fetch", url, "--cdp-endpoint", `ws://127.0.0.1:${await closedPort()}/`], /cannot attach to --cdp-endpoint: CouldntConnect/);
  });
});
