import assert from "node:assert/strict";
import { once } from "node:events";
import { appendFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { runSkiff, spawnSkiff } from "../../support/skiff.js";
import { assertFails, eventually, scratchFolder } from "../cli/helpers.js";
import { assertEachOnce, namedPage, readRecords, startSite, unhurried } from "./helpers.js";

const folder = scratchFolder();
const lineCount = (path) => (statSync(path, { throwIfNoEntry: false }) ? readFileSync(path, "utf8").split("\n").length - 1 : 0);

test("a batch that is killed twice and stopped once ends with each URL once", async (context) => {
  // The site stalls from this page on, so each run is cut short however fast it is.
  let stallsFrom = 0;
  const site = await startSite(context, {
    "/index": Array.from({ length: 20 }, (_, n) => `<a href="/${n + 20}"></a>`).join("") + namedPage,
    "*": (response, { path }) => Number(path.slice(1)) < stallsFrom && response.end(namedPage),
  });
  const urls = [site.url("/index"), ...Array.from({ length: 40 }, (_, n) => site.url(`/${n}`))];
  const [list, output] = [join(folder, "list.txt"), join(folder, "killed.jsonl")];
  writeFileSync(list, urls.slice(0, 21).join("\n"));
  const args = ["batch", list, "--depth", "1", "--dump-selector", "h1", "--output", output, "--http-timeout", "0", ...unhurried];

  let written = "";
  for (const [signal, pages] of [["SIGKILL", 10], ["SIGKILL", 25], ["SIGTERM", 30]]) {
    stallsFrom = pages;
    const child = spawnSkiff(args);
    const ended = Promise.all([text(child.stderr), once(child, "close")]);
    await eventually(() => lineCount(output) > pages, "the records are written");
    await assertFails(args, /another skiff batch is writing/);
    child.kill(signal);
    const [log, [code]] = await ended;
    if (signal === "SIGTERM") assert.deepEqual([code, log.split("\n").at(-2)], [1, "skiff: stopped by a signal; the same command resumes the job"]);
    assert.ok(readFileSync(output, "utf8").startsWith(written));
    written = readFileSync(output, "utf8");
    // As if it had died in the middle of a write.
    truncateSync(output, written.length - 7);
  }

  stallsFrom = Infinity;
  const last = await runSkiff([...args, "--concurrency", "3"]);
  assert.deepEqual([last.code, last.stderr], [0, `skiff: resuming ${output}: 31 done, 10 left\nskiff: 41 records, 0 failed\n`]);
  assertEachOnce(readRecords(output), urls);
  assert.deepEqual(site.visits.filter(({ path, count }) => /^\/(index|\d)$/.test(path) && count > 1), []);

  const visits = site.visits.length;
  assert.equal((await runSkiff(args)).code, 0);
  assert.deepEqual([site.visits.length, lineCount(output)], [visits, 41]);
});

test("an output that is not this job's is refused, and left as it is", async (context) => {
  const site = await startSite(context, { "*": namedPage });
  const output = join(folder, "new/out.jsonl");
  const args = ["batch", site.url("/a"), "-o", output, ...unhurried];
  async function assertRefused(more, pattern) {
    const before = readFileSync(output);
    await assertFails([...args, ...more], pattern);
    assert.deepEqual(readFileSync(output), before);
  }
  assert.equal((await runSkiff(args)).code, 0);
  const whole = readFileSync(output, "utf8");
  await assertRefused([site.url("/b")], /belongs to another job, which differs in the input; name another --output/);
  await assertRefused(["--dump", "html", "--depth", "1"], /differs in --dump and --depth/);
  appendFileSync(output, "my note\n");
  await assertRefused([], /has been changed/);
  writeFileSync(output, whole.replace("# /a", "# /b"));
  await assertRefused([], /has been changed/);

  writeFileSync(output, whole);
  const state = new DatabaseSync(`${output}.state`);
  state.exec("PRAGMA user_version = 2");
  state.close();
  await assertRefused([], /has format 2, and this Skiff reads format 1/);

  rmSync(output);
  assert.equal((await runSkiff(args)).code, 0);
  assert.equal(readFileSync(output, "utf8"), whole);
  rmSync(`${output}.state`);
  await assertRefused([], /is not empty, and has no .*state to resume from/);
  rmSync(output);
  writeFileSync(`${output}.state`, "my notes");
  await assertFails(args, /is not the state of a batch/);
  assert.equal(readFileSync(`${output}.state`, "utf8"), "my notes");
  await assertFails(["batch", site.url("/a"), "-o", "/dev/full"], /No space left/);
});
