// Real applications, driven as a user would. Each must read on the light engine as it does on Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { applications } from "../applications/index.js";
import { User } from "../applications/user.js";
import { startMcp } from "../support/mcp.js";
import { engines } from "../support/skiff.js";

const browsers = new Map();
before(async () => {
  for (const { engine, skip } of engines) if (!skip) browsers.set(engine, await startMcp({ engine: engine === "light" ? "auto" : engine }));
});
after(() => Promise.all([...browsers.values()].map((browser) => browser.close())));

async function readingsOf({ start, path, flow }, browser) {
  const server = await start();
  try {
    const user = new User(browser, server.origin);
    await user.open(path);
    await flow(user, server);
    await user.seesNoErrors();
    return user.readings;
  } finally {
    await browser.call("goto", { url: "about:blank" });
    await server.close();
  }
}

for (const application of applications) {
  test(application.name, { skip: application.skip }, async (t) => {
    const readings = [];
    for (const { engine, skip } of engines)
      await t.test(`${application.name} on ${engine}`, { skip }, async () => {
        readings.push(await readingsOf(application, browsers.get(engine)));
        // The light run is under --engine auto, which must have seen no reason to move.
        if (engine === "light") assert.deepEqual(browsers.get(engine).engineNotices, []);
      });
    for (const other of readings.slice(1)) assert.deepEqual(readings[0], other);
  });
}
