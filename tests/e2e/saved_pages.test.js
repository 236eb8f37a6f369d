// Real pages, with their publishers' scripts. They link to live hosts, so they load only where none can be reached.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { compareWords, savedPages, savedPagesFolder, words } from "../../scripts/saved_pages.js";
import { startServer } from "../support/server.js";
import { runSkiff, skipUnlessLoopbackOnly, skipWithoutShared } from "../support/skiff.js";

test("saved pages give markdown", { skip: skipWithoutShared || skipUnlessLoopbackOnly }, async (t) => {
  const server = await startServer({ folder: savedPagesFolder });
  t.after(() => server.close());
  for (const page of savedPages) {
    await t.test(page, async () => {
      const source = readFileSync(join(savedPagesFolder, page, "source.html"));
      const article = readFileSync(join(savedPagesFolder, page, "expected.html"), "utf8").replace(/<[^>]*>|&\w+;/g, " ");
      const { code, stdout, stderr } = await runSkiff(["fetch", server.url(`/${page}/source.html`)]);
      assert.equal(code, 0, stderr);
      const { recall } = compareWords(words(stdout), words(article));
      assert.ok(recall > 0.8, `only ${recall} of the article's words are in the markdown of ${source.length} bytes`);
    });
  }
});
