import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { closedPort, eventually } from "../cli/helpers.js";
import { checkCleanup, linesOf, stalledPage } from "./cleanup.js";
import { checkEndpoint, checkTour, script, server, steps, tourEnvironment, tourFolder } from "./tour.js";

function startProgram(name, input = [], cwd = undefined) {
  const args = ["-B", "-W", "error", join(import.meta.dirname, "programs.py"), name, JSON.stringify(input)];
  const env = { ...plainEnvironment, PYTHONPATH: join(root, "clients/python"), SKIFF_BINARY: skiffPath };
  return spawn(process.env.SKIFF_TEST_PYTHON, args, { cwd, env, timeout: 60_000 });
}

/** What the program returned. It must succeed, and warn of nothing. */
async function answerOf(child) {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return JSON.parse(stdout);
}

for (const name of ["tour", "async_tour"]) {
  const folder = tourFolder();
  test(`${name} calls every tool, and leaves no process once closed`, async () =>
    checkTour(await answerOf(startProgram(name, [steps, tourEnvironment], folder)), folder));
}

test("results hold data, keywords are flags, and only a named session outlives its client", async () => {
  assert.deepEqual(await answerOf(startProgram("results", [server.url("/")])), ["default", "kept"]);
  assert.partialDeepStrictEqual(server.requests.findLast((request) => request.url === "/").headers, { a: "1", b: "-2" });
});

test("a start or a connection that fails says why", async () => {
  assert.equal(await answerOf(startProgram("refusals", [`http://127.0.0.1:${await closedPort()}`])), null);
});

test("runs a script", async () => {
  assert.deepEqual(await answerOf(startProgram("scripts", [script])), Array(2).fill({ heading: "Færge ⛴" }));
});

test("hands Playwright and Puppeteer an endpoint", async (context) => {
  const child = startProgram("endpoints");
  context.after(() => child.kill());
  for (const endpoint of JSON.parse((await linesOf(child).next()).value)) await checkEndpoint(endpoint);
  child.stdin.end();
  assert.deepEqual(await once(child, "exit"), [0, null]);
});

test("many sessions wait at once, and cancelling a task cancels its call or script", async () => {
  const { url, asked } = stalledPage();
  const sessions = 10;
  const child = startProgram("cancel", [url, server.url("/"), sessions]);
  const answer = answerOf(child);
  await eventually(() => asked() === sessions + 1, "every page was requested");
  child.stdin.end();
  assert.equal(await answer, "Ferry");
});

for (const ending of ["exits", "is killed"]) {
  test(`no process is left when the client's own ${ending}`, () =>
    checkCleanup((url) => startProgram("abandon", [url]), ending));
}
