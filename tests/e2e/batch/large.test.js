// `./dev fleet batch`: 10,000 URLs on 5,000 hosts, with the default limits.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { median } from "../../../bench/report.js";
import { spawnSkiff } from "../../support/skiff.js";
import { scratchFolder } from "../cli/helpers.js";
import { assertEachOnce, namedPage, readRecords, startSite } from "./helpers.js";

const skip = !process.env.SKIFF_TEST_LARGE_BATCH && "./dev fleet batch runs this";
const folder = scratchFolder();
const total = 10_000;

/** In MiB, for the process and for its whole tree. Mapped files are left out: other processes change their share. */
function memoryOf(pid) {
  try {
    const own = Number(/^Pss_Anon: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
    return { own, tree: children.reduce((sum, child) => sum + memoryOf(child).tree, own) };
  } catch {
    return { own: 0, tree: 0 }; // It has just ended.
  }
}

// A restart would hide growth, so one process runs from before the first measure until after the second.
const killsAt = [100, 9950];

test("killed twice, it ends with each URL once, and its memory stays level", { skip }, async (context) => {
  const samples = [];
  let child;
  let requests = 0;
  const site = await startSite(context, {
    "/robots.txt": "User-agent: *\nDisallow: /private",
    "*": (response) => {
      response.end(namedPage);
      if (++requests % 5 === 0) samples.push({ requests, pid: child.pid, ...memoryOf(child.pid) });
      if (killsAt.includes(requests)) child.kill("SIGKILL");
    },
  });
  const urls = Array.from({ length: total }, (_, n) => site.url(`/${n}`, `host${n % 5000}`));
  const [list, output] = [join(folder, "urls.txt"), join(folder, "pages.jsonl")];
  writeFileSync(list, urls.join("\n"));

  const start = performance.now();
  for (const expected of [...killsAt.map(() => [null, "SIGKILL"]), [0, null]]) {
    child = spawnSkiff(["batch", list, "--output", output], { timeout: 1_800_000 });
    const [log, ending] = await Promise.all([text(child.stderr), once(child, "close")]);
    assert.deepEqual(ending, expected, log);
  }
  assertEachOnce(readRecords(output), urls);
  console.log(`${total} records from ${requests} page requests in ${((performance.now() - start) / 1000).toFixed(0)} s`);

  // The 500 pages around the 1,000th, and the last 500 before the second kill.
  const windows = [1250, killsAt[1]].map((end) => samples.filter((each) => each.requests > end - 500 && each.requests <= end));
  assert.equal(new Set(windows.flat().map(({ pid }) => pid)).size, 1);
  const levels = ["own", "tree"].map((part) => windows.map((window) => median(window.map((each) => each[part]))));
  console.log(`MiB at 1,000 and at the end: the host ${levels[0].map((each) => each.toFixed(1))}; all processes ${levels[1].map((each) => each.toFixed(1))}`);
  for (const [early, late] of levels) assert.ok(early > 0 && late <= early * 1.1, `${early} MiB grew to ${late}`);
});
