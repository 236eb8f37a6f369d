// Pages modelled on faults that users of light browsers have reported. Each case.json lists tool calls and what
// the last one must say.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { sharedFolder } from "../../scripts/project.js";
import { startMcp } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { engines, skipWithoutShared } from "../support/skiff.js";

const folder = join(sharedFolder, "cases");

for (const { engine, skip } of engines) {
  test(`cases on ${engine}`, { skip: skip || skipWithoutShared }, async (t) => {
    const server = await startServer({ folder });
    t.after(() => server.close());
    const browser = await startMcp({ engine });
    t.after(() => browser.close());
    for (const name of readdirSync(folder)) {
      const { steps, expect } = JSON.parse(readFileSync(join(folder, name, "case.json"), "utf8"));
      await t.test(`${engine}: ${name}`, async () => {
        let last = await browser.text("goto", { url: server.url(`/${name}/index.html`) });
        for (const { tool, args } of steps) last = await browser.text(tool, args);
        assert.ok(last.includes(expect), `expected ${expect}\nbut got  ${last}`);
      });
    }
  });
}
