// Runs a driver's program against Chromium and against `skiff serve`. Skiff must complete, with an equal
// result, every workflow that completes on Chromium. site.js describes the pages.
//
// A driver is a folder here, with:
//   run           An executable that starts the program. Without one, Node runs workflows.js; see workflow.js.
//   install       Optional, and executable. `./dev drivers` runs it, with the network, in a copy of the folder
//                 under $SKIFF_CACHE, whenever the folder has changed; what it made before is still there. The
//                 program then runs in that copy, beside workflow.js. If it fails, the driver skips.
//                 A driver without it runs in `./dev test`.
//   reference.js  Optional. Its `start()` stands in for support/serve.js's startChromium(), unless it has a `skip`.
//
// The program's environment:
//   DRIVER_HTTP_URL, DRIVER_WS_URL, DRIVER_PORT   the browser
//   DRIVER_SITE, DRIVER_CROSS_SITE                two origins of the site, the same for both browsers
//   DRIVER_SCRATCH                                a fresh folder, also HOME, which holds upload.txt
//   DRIVER_ONLY                                   if set, it may leave out workflows whose name lacks this
// For each workflow it prints one line, {"workflow": NAME, "result": ANY} or {"workflow": NAME, "error": TEXT},
// and goes on to the next. Other output is shown only when something fails, or with DRIVER_VERBOSE=1.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { plainEnvironment } from "../../scripts/project.js";
import { startChromium, startServe } from "../support/serve.js";
import { skipWithoutChromium } from "../support/skiff.js";
import { startSite } from "./site.js";

const has = (name, file) => existsSync(join(import.meta.dirname, name, file));
export const drivers = readdirSync(import.meta.dirname).filter((name) => has(name, "run") || has(name, "workflows.js"));

/** Where the program runs; nothing if it has not been installed for this run. */
function folderOf(name) {
  if (!has(name, "install")) return join(import.meta.dirname, name);
  const folder = join(process.env.SKIFF_DRIVERS ?? "", name);
  return process.env.SKIFF_DRIVERS && existsSync(join(folder, ".installed")) ? folder : undefined;
}

async function runProgram(name, startBrowser, site) {
  const browser = await startBrowser();
  const scratch = mkdtempSync(join(tmpdir(), "skiff-test-"));
  try {
    writeFileSync(join(scratch, "upload.txt"), "Cargo manifest\n");
    const env = {
      ...plainEnvironment,
      HOME: scratch,
      DRIVER_HTTP_URL: browser.origin,
      DRIVER_WS_URL: browser.wsUrl,
      DRIVER_PORT: browser.port,
      DRIVER_SITE: site.origin,
      DRIVER_CROSS_SITE: site.crossSiteOrigin,
      DRIVER_SCRATCH: scratch,
    };
    const [command, ...args] = has(name, "run") ? ["./run"] : [process.execPath, "workflows.js"];
    const child = spawn(command, args, { cwd: folderOf(name), env, stdio: ["ignore", "pipe", "pipe"], timeout: 400_000 });
    const [stdout, stderr, [code, signal]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (process.env.DRIVER_VERBOSE) console.log(`${name} on ${startBrowser.name}:\n${stdout}${stderr}${browser.log()}`);
    const lines = stdout.split("\n").filter((line) => /^\{.*"workflow"\s*:.*\}\s*$/.test(line));
    const outcomes = new Map(lines.map((line) => JSON.parse(line)).map((outcome) => [outcome.workflow, outcome]));
    return { outcomes, ending: `the program ended with ${signal ?? code}\n${stderr.slice(-2000)}` };
  } finally {
    await browser.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Declares the driver's test, with one subtest for each workflow. */
export async function testDriver(name) {
  const reference = has(name, "reference.js") ? await import(`./${name}/reference.js`) : { start: startChromium };
  const skip = skipWithoutChromium || reference.skip || (!folderOf(name) && "`./dev drivers` installs and runs the other drivers");
  test(name, { skip }, async (t) => {
    const site = await startSite();
    t.after(() => site.close());
    const [chromium, skiff] = await Promise.all([runProgram(name, reference.start, site), runProgram(name, startServe, site)]);
    const completed = [...chromium.outcomes.values()].filter(({ error }) => !error);
    assert.notEqual(completed.length, 0, `no workflow completed on Chromium: ${JSON.stringify([...chromium.outcomes.values()])}; ${chromium.ending}`);
    for (const { workflow, result, error } of chromium.outcomes.values()) {
      await t.test(`${name}: ${workflow}`, { skip: error ? `${name} cannot do "${workflow}" on Chromium: ${error.split("\n")[0]}` : false }, () => {
        const actual = skiff.outcomes.get(workflow) ?? { error: skiff.ending };
        assert.ok(!actual.error, actual.error);
        assert.deepEqual(actual.result, result);
      });
    }
  });
}
