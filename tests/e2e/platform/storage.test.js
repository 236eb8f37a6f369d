import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { after, describe, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";
import { output, scratchFolder } from "../cli/helpers.js";

const folder = scratchFolder();
const server = await startServer({
  routes: {
    "/visits": `<body><script>
      const request = indexedDB.open("log");
      request.onupgradeneeded = () => request.result.createObjectStore("visits", { autoIncrement: true });
      request.onerror = () => document.body.append(request.error.name, " ", request.error.message);
      request.onsuccess = () => {
        const added = request.result.transaction("visits", "readwrite").objectStore("visits").add(new Blob(["x"]));
        added.transaction.oncomplete = () => document.body.append(added.result);
      };
    </script>`,
    "/listen": `<script>
      const channel = new BroadcastChannel("news");
      const heard = Promise.all([new Promise((resolve) => (onstorage = resolve)), new Promise((resolve) => (channel.onmessage = resolve))]);
      sessionStorage.own = "first tab";
    </script>`,
  },
});
after(() => server.close());
const visit = (engine, profile) =>
  output(["fetch", "--engine", engine, "--wait-ms", "50000", "--wait-script", "document.body.lastChild.data", "--profile-dir", profile, server.url("/visits")]);

for (const { engine, skip } of engines) {
  describe(`storage on ${engine}`, { skip }, () => {
    test("a profile keeps IndexedDB between runs", async () => {
      for (const expected of ["1\n", "2\n"]) assert.equal(await visit(engine, join(folder, engine)), expected);
    });

    test("tabs share local storage and broadcasts, but not session storage", async (t) => {
      const mcp = await startMcp({ engine });
      t.after(() => mcp.close());
      const evaluate = (script) => mcp.text("evaluate", { script });
      await mcp.text("goto", { url: server.url("/listen") });
      await mcp.text("tabs", { action: "open", url: server.url("/respond?type=text/html") });
      assert.equal(await evaluate('localStorage.wind = 4; new BroadcastChannel("news").postMessage("gale"); sessionStorage.length'), "0");
      await mcp.text("tabs", { action: "close" });
      assert.equal(await evaluate("heard.then(([stored, sent]) => [stored.newValue, localStorage.wind, sent.data].join())"), "4,4,gale");
      await mcp.text("goto", { url: server.url("/respond?type=text/html") });
      assert.equal(await evaluate("sessionStorage.own"), "first tab");
    });
  });
}

test("records of a later format are refused, and left alone", async () => {
  const profile = join(folder, "later");
  await visit("light", profile);
  using database = new DatabaseSync(join(profile, "records.sqlite"));
  database.exec("PRAGMA user_version = 2");
  assert.match(await visit("light", profile), /^UnknownError .* newer Skiff/);
  assert.equal(database.prepare("SELECT count(*) AS count FROM collections").get().count, 1);
});
