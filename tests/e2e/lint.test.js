import assert from "node:assert/strict";
import { test } from "node:test";

import { checkIncludes } from "../../scripts/lint/includes.js";

const allows = (file, header) => checkIncludes(`src/${file}`, `#include "${header}"\n`).length === 0;

test("includes may point down the layers", () => {
  assert.ok(allows("engine/page/a.cpp", "engine/web/dom/node.h"));
  assert.ok(allows("host/cli/a.cpp", "observe/readers.h"));
});

test("includes may not point up, across, or between host and engine", () => {
  assert.ok(!allows("engine/web/a.cpp", "engine/page/page.h"));
  assert.ok(!allows("engine/js/a.cpp", "idl/event_init.h"));
  assert.ok(!allows("host/cli/a.cpp", "engine/runtime/clock.h"));
  assert.ok(!allows("base/a.cpp", "url/url.h"));
  assert.ok(!allows("base/a.cpp", "../url/url.h"));
});
