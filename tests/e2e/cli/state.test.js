import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines, runSkiff, spawnSkiff } from "../../support/skiff.js";
import { assertFails, eventually, output, scratchFolder } from "./helpers.js";

const folder = scratchFolder();
const server = await startServer({
  routes: {
    "/cookies": (request, response) => response.writeHead(200, { "content-type": "text/html" }).end(request.headers.cookie ?? "none"),
    "/count": "<script>document.write(localStorage.visits = Number(localStorage.visits ?? 0) + 1)</script>",
  },
});
after(() => server.close());
const login = server.url("/redirect?to=/cookies&header=Set-Cookie: id=7; HttpOnly");

for (const { engine, skip } of engines) {
  describe(`stored state on ${engine}`, { skip }, () => {
    const fetch = (url, ...flags) => ["fetch", "--engine", engine, "--wait-until", "load", url, ...flags];

    test("a cookies.txt goes in, and the jar that comes out loads again", async () => {
      const [given, jar] = [join(folder, "cookies.txt"), join(folder, `${engine}.json`)];
      writeFileSync(given, "\uFEFF# Netscape HTTP Cookie File\r\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tcrew\tyes\r\n");
      assert.equal(await output(fetch(login, "--cookie", given, "--cookie-jar", jar)), "crew=yes; id=7\n");
      assert.equal(statSync(jar).mode & 0o777, 0o600);
      const common = { domain: "127.0.0.1", path: "/", expires: -1, httpOnly: true, secure: false };
      assert.deepEqual(JSON.parse(readFileSync(jar)).toSorted((a, b) => a.name.localeCompare(b.name)), [
        { name: "crew", value: "yes", ...common },
        { name: "id", value: "7", ...common },
      ]);
      assert.match(await output(fetch(server.url("/cookies"), "--cookie", jar)), /id=7/);
    });

    test("a profile keeps cookies between runs", async () => {
      const profile = ["--profile-dir", join(folder, `cookies-${engine}`)];
      await output(fetch(login, ...profile));
      for (let run = 0; run < 2; run++) assert.equal(await output(fetch(server.url("/cookies"), ...profile)), "id=7\n");
    });

    test("a session cookie outlasts the loading of local storage, however late the first page comes", async (context) => {
      const profile = join(folder, `both-${engine}`);
      for (const url of [server.url("/count"), login]) await output(fetch(url, "--profile-dir", profile));
      const mcp = await startMcp({ engine, args: ["--profile-dir", profile], cwd: folder });
      context.after(() => mcp.close());
      await mcp.text("state", { action: "save", path: `both-${engine}.json` });
      await sleep(500);
      assert.equal(await mcp.text("markdown", { url: server.url("/cookies") }), "id=7\n");
    });

    test("a profile keeps local storage between runs", async () => {
      const profile = ["--profile-dir", join(folder, `storage-${engine}`)];
      for (const expected of ["1\n", "2\n"]) assert.equal(await output(fetch(server.url("/count"), ...profile)), expected);
    });
  });
}

test("a missing cookie file is a warning, and a bad one an error that leaves the jar alone", async () => {
  const file = join(folder, "jar.json");
  const { code, stderr } = await runSkiff(["fetch", login, "--cookie", file]);
  assert.equal(code, 0);
  assert.match(stderr, /level=warn.*does not exist/);
  const bad = '[\n {"name":"a","value":"1","domain":"a.test"},\n {"name":"b","value":"2"}\n]';
  writeFileSync(file, bad);
  await assertFails(["fetch", login, "--cookie", file, "--cookie-jar", file], /jar\.json: line 3, cookie 2: it has no domain/);
  assert.equal(readFileSync(file, "utf8"), bad);
});

test("a signal ends a run cleanly, and the jar is written", async () => {
  const jar = join(folder, "signalled.json");
  const child = spawnSkiff(["fetch", server.url("/redirect?to=/stall&header=Set-Cookie: id=7"), "--cookie-jar", jar]);
  await eventually(() => server.requests.some(({ url }) => url === "/stall"), "the second request");
  child.kill("SIGTERM");
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.equal(JSON.parse(readFileSync(jar))[0].name, "id");
});

test("a profile has one user at a time, and its cookies survive a kill", async () => {
  const profile = ["--profile-dir", join(folder, "shared")];
  const mcp = await startMcp({ args: profile });
  await mcp.text("goto", { url: login });
  await assertFails(["fetch", login, ...profile], /another Skiff is using the profile/);
  process.kill(mcp.pid, "SIGKILL");
  await eventually(() => !existsSync(`/proc/${mcp.pid}`), "the end of the server");
  assert.equal(await output(["fetch", server.url("/cookies"), ...profile]), "id=7\n");
});
