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

/** Runs the job to its end, killing it as the site gets each of those numbers of requests. Gives the samples of memory. */
async function runJob(context, name, killsAt) {
  const samples = [];
  let child;
  let requests = 0;
  const site = await startSite(context, {
    "/robots.txt": "User-agent: *\nDisallow: /private",
    "*": (response) => {
      response.end(namedPage);
      if (++requests % 5 === 0) samples.push({ requests, ...memoryOf(child.pid) });
      if (killsAt.includes(requests)) child.kill("SIGKILL");
    },
  });
  const urls = Array.from({ length: total }, (_, n) => site.url(`/${n}`, `host${n % 5000}`));
  const [list, output] = [join(folder, `${name}.txt`), join(folder, `${name}.jsonl`)];
  writeFileSync(list, urls.join("\n"));

  const start = performance.now();
  for (const expected of [...killsAt.map(() => [null, "SIGKILL"]), [0, null]]) {
    child = spawnSkiff(["batch", list, "--output", output], { timeout: 800_000 });
    const [log, ending] = await Promise.all([text(child.stderr), once(child, "close")]);
    assert.deepEqual(ending, expected, log);
  }
  assertEachOnce(readRecords(output), urls);
  console.log(`${name}: ${total} records from ${requests} page requests in ${((performance.now() - start) / 1000).toFixed(0)} s`);
  return samples;
}

function assertLevel(samples) {
  for (const part of ["own", "tree"]) {
    const around = (count) => median(samples.filter(({ requests }) => requests > count - 500 && requests <= count).map((each) => each[part]));
    const [early, late] = [around(1000), around(total)];
    console.log(`  ${part === "own" ? "the host" : "all processes"}: ${early.toFixed(1)} MiB at 1,000 and ${late.toFixed(1)} MiB at 10,000`);
    assert.ok(early > 0 && late <= early * 1.1, `${part}: ${early} grew to ${late}`);
  }
}

test("killed twice, it ends with each URL once", { skip }, async (context) => assertLevel(await runJob(context, "killed", [3000, 7000])));

// A restart would hide growth.
test("in one process, its memory stays level", { skip }, async (context) => assertLevel(await runJob(context, "unbroken", [])));
