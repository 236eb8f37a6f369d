// When a process dies, a response breaks or the disk fills, the call says so, the next one works, and a profile
// opens whole. cli/processes.test.js has the death of a tab.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";
import { assertFails, childrenOf, descendantsOf, eventually, isAlive, listen, output, scratchFolder } from "../cli/helpers.js";

const scratch = scratchFolder();
const newFolder = () => mkdtempSync(join(scratch, "case-"));
const server = await startServer({
  routes: {
    "/ok": "<p>Fine",
    "/half": (request, response) => response.writeHead(200, { "content-type": "text/html" }).write("<p>Half"),
    "/file": (request, response) => response.writeHead(200, { "content-disposition": "attachment; filename=a.bin" }).end(Buffer.alloc(200_000)),
  },
});
after(() => server.close());
const url = server.url("/ok");

async function start(context, options) {
  const mcp = await startMcp(options);
  context.after(() => mcp.close());
  await mcp.text("goto", { url });
  return { ...mcp, evaluate: (script) => mcp.text("evaluate", { script }) };
}

const putRecord = (key, size) => `await (await caches.open("a")).put("/${key}", new Response("a".repeat(${size})));`;
const storeAll = `document.cookie = "id=7"; localStorage.id = 8; ${putRecord("first", 9)}`;
const readAll = `return [document.cookie, localStorage.id, ...(await (await caches.open("a")).keys()).map(({ url }) => url.split("/").at(-1))].join()`;

for (const { engine, skip } of engines) {
  describe(`faults of ${engine}`, { skip }, () => {
    test("the engine is killed in the middle of a call", async (context) => {
      const temporary = newFolder();
      const mcp = await start(context, { engine, args: ["--profile-dir", newFolder()], env: { TMPDIR: temporary } });
      await mcp.evaluate("document.cookie = 'id=7'");
      const pending = mcp.call("evaluate", { script: `fetch("/stall?${engine}")`, timeout: 50_000 });
      await eventually(() => server.requests.some((request) => request.url === `/stall?${engine}`), "the request");
      const family = descendantsOf(mcp.pid);
      process.kill(childrenOf(mcp.pid)[0], "SIGKILL");
      assert.match((await pending).text, /^PageCrashed: .*signal 9/);
      await eventually(() => !family.some(isAlive), "the end of the engine's processes");
      assert.equal(await mcp.text("evaluate", { url, script: "document.cookie" }), "id=7");
    });
  });
}

describe("faults of the host", { skip: !engines.some(({ engine }) => engine === "light") && "the light engine was not chosen" }, () => {
  test("a response stalls or is cut", async (context) => {
    const mcp = await start(context, { args: ["--http-timeout", "3000"] });
    const script = `Promise.all(["/stall", "/half", "/truncated"].map((path) => fetch(path).then((response) => response.text()).catch((error) => error.name)))`;
    const stalledPage = assertFails(["fetch", server.url("/stall"), "--http-timeout", "300"], /OperationTimedout/);
    assert.deepEqual(JSON.parse(await mcp.text("evaluate", { script, timeout: 50_000 })), ["TypeError", "TypeError", "TypeError"]);
    await stalledPage;
    assert.match((await mcp.call("goto", { url: server.url("/truncated") })).text, /TruncatedResponse/);
    assert.equal(await mcp.text("markdown", { url }), "Fine\n");
  });

  test("the time to connect covers a silent handshake, but not the wait for a busy connection", async (context) => {
    const silent = createServer((socket) => socket.resume());
    const limits = ["--http-timeout", "0", "--http-connect-timeout", "1000", "--http-max-host-open", "1"];
    const refused = assertFails(["fetch", `https://127.0.0.1:${await listen(silent)}/`, ...limits], /OperationTimedout: no connection within 1000 ms/);
    const mcp = await start(context, { args: limits });
    const statuses = await mcp.evaluate(`Promise.all(["/slow?ms=1500", "/ok"].map(async (path) => (await fetch(path)).status))`);
    assert.deepEqual(JSON.parse(statuses), [200, 200]);
    await refused;
  });

  test("a host that stalls hundreds of requests leaves room for other hosts", async (context) => {
    const mcp = await start(context, { args: ["--http-timeout", "0"] });
    await mcp.evaluate("for (let count = 0; count < 200; count++) fetch('/stall?flood' + count); 0");
    await eventually(() => server.requests.some((request) => request.url === "/stall?flood5"), "the requests");
    assert.equal(await mcp.evaluate(`fetch("${server.otherOrigin}/ok", { mode: "no-cors" }).then(({ type }) => type)`), "opaque");
  });

  // The kernel ends a process at the write that would take a file past its limit.
  const killedPast = (kilobytes) => ["bash", "-c", `ulimit -c 0 -f ${kilobytes} && exec "$@"`, "bash"];
  const largeWrites = { "state.json": "localStorage.large = 'a'.repeat(1e6), 0", "records.sqlite": putRecord("second", 1e6) };
  for (const [file, script] of Object.entries(largeWrites)) {
    test(`the host is killed as it writes ${file}`, async (context) => {
      const args = ["--profile-dir", newFolder()];
      const first = await start(context, { args, prefix: killedPast(300) });
      await first.evaluate(storeAll);
      await assert.rejects(first.evaluate(script), /Connection closed/);
      const second = await start(context, { args });
      assert.equal(await second.evaluate(readAll), "id=7,8,first");
      assert.deepEqual(readdirSync(args[1]).filter((name) => !name.startsWith("records.sqlite")), ["lock", "state.json"]);
    });
  }

  const onSmallDisk = (folder) => ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m disk "$0" && cd "$0" && exec "$@"', folder];
  const [unshare, ...words] = onSmallDisk(newFolder());
  test("the disk fills", { skip: spawnSync(unshare, [...words, "true"]).status !== 0 && "no mount namespace" }, async (context) => {
    const folder = newFolder();
    const mcp = await start(context, { args: ["--profile-dir", "profile", "--download-dir", "downloads"], prefix: onSmallDisk(folder) });
    const disk = `/proc/${mcp.pid}/root${folder}`;
    await mcp.evaluate(storeAll);
    await mcp.text("state", { action: "save", path: "state.json" });
    const saved = () => ["state.json", "profile/state.json"].map((name) => readFileSync(join(disk, name), "utf8"));
    const before = saved();
    assert.throws(() => writeFileSync(join(disk, "ballast"), Buffer.alloc(2 << 20)), /ENOSPC/);

    assert.match((await mcp.call("evaluate", { script: putRecord("second", 1e5) })).text, /QuotaExceededError.*disk is full/);
    await mcp.evaluate("localStorage.id = 9");
    await eventually(() => /cannot write .*state.json: No space left/.test(mcp.log()), "the warning");
    for (const [tool, toolArguments] of [["state", { action: "save", path: "state.json" }], ["screenshot", { path: "page.png" }]])
      assert.match((await mcp.call(tool, toolArguments)).text, /cannot write .*: No space left/);
    await mcp.call("goto", { url: server.url("/file") });
    assert.match(await mcp.text("downloads"), /"failed"/);
    assert.deepEqual(saved(), before);
    assert.deepEqual(readdirSync(disk, { recursive: true }).filter((name) => /\.(tmp|png|bin)$/.test(name)), []);

    rmSync(join(disk, "ballast"));
    await mcp.evaluate(putRecord("third", 9));
    assert.equal(await mcp.evaluate(readAll), "id=7,9,first,third");
    assert.match(saved()[1], /"value":"9"/);
  });

  test("a profile of a newer format is refused by name, and left as it is", async (context) => {
    const profile = join(newFolder(), "profile");
    mkdirSync(profile);
    const [state, records] = [join(profile, "state.json"), join(profile, "records.sqlite")];
    const newer = '{"skiffVersion":2,"cookies":[]}';
    writeFileSync(state, newer);
    await assertFails(["fetch", url, "--profile-dir", profile], /profile\/state\.json: a later Skiff wrote it/);
    assert.equal(readFileSync(state, "utf8"), newer);

    rmSync(state);
    await output(["fetch", url, "--profile-dir", profile, "--wait-script", "caches.open('a').then(() => (self.made = true)), self.made"]);
    // SQLite keeps user_version in the four bytes from 60.
    const database = readFileSync(records).fill(2, 63, 64);
    writeFileSync(records, database);
    const mcp = await start(context, { args: ["--profile-dir", profile] });
    assert.match((await mcp.call("evaluate", { script: "caches.keys()" })).text, /records\.sqlite was written by a newer Skiff/);
    assert.ok(readFileSync(records).equals(database));
  });
});
