// Real pages, with their publishers' scripts.
import assert from "node:assert/strict";
import { test } from "node:test";

import {
  articleWords,
  compareWords,
  markdownWords,
  savedPages,
  serveSavedPages,
} from "../../scripts/saved_pages.js";
import { runSkiff, skipUnlessLoopbackOnly, skipWithoutShared } from "../support/skiff.js";

test("saved pages give markdown", { skip: skipWithoutShared || skipUnlessLoopbackOnly }, async (t) => {
  const server = await serveSavedPages();
  t.after(() => server.close());
  for (const page of savedPages) {
    await t.test(page, async () => {
      const { code, stdout, stderr } = await runSkiff(["fetch", `${server.origin}/${page}`]);
      assert.equal(code, 0, stderr);
      const { recall } = compareWords(markdownWords(stdout), articleWords(page));
      assert.ok(recall > 0.8, `the markdown has only ${recall} of the article's words`);
    });
  }
});
