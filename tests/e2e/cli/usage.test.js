import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "../../../scripts/project.js";
import { assertFails, output } from "./helpers.js";

const page = "data:text/html,<p>Hi";

test("version and help print to standard output", async () => {
  assert.match(await output(["version"]), /^\d+\.\d+\.\d+\n$/);
  assert.match(await output(["--help"]), /fetch URL/);
  assert.match(await output(["help", "fetch"]), /--wait-until/);
  assert.equal(await output(["mcp", "--help"]), await output(["help", "mcp"]));
});

test("a leading URL or dump flag means fetch, and flags may be snake_case", async () => {
  assert.equal(await output([page]), "Hi\n");
  assert.equal(await output(["--dump", "html", "--dump_selector=p", page]), "<p>Hi</p>\n");
});

test("bad usage gets one line that names the cause", async () => {
  const cases = [
    [["fly"], /unknown command 'fly'/],
    [["help", "fly"], /unknown command 'fly'/],
    [["fetch"], /needs a URL/],
    [["fetch", page, page], /needs --json/],
    [["fetch", "./absent.html"], /no file at \.\/absent\.html/],
    [["fetch", "http://exa mple.test"], /InvalidUrl/],
    [["fetch", "ftp://files.test/"], /UnsupportedProtocol/],
    [["fetch", page, "--nope"], /unknown flag --nope/],
    [["fetch", page, "--exit-with", "99999999"], /there is no process 99999999/],
    [["fetch", page, "--dump"], /--dump needs a value/],
    [["fetch", page, "--json=no"], /--json takes no value/],
    [["fetch", page, "--dump", "doc"], /--dump: 'doc' is not one of: markdown/],
    [["fetch", page, "--wait-ms", "-1"], /--wait-ms: '-1' is not a whole number/],
    [["fetch", page, "--viewport", "wide"], /--viewport/],
    [["fetch", page, "--timezone", "Mars/Olympus"], /time zone/],
    [["fetch", page, "--locale", "en_US"], /language tag/],
    [["fetch", page, "--block-cidrs", "10.0.0.0/33"], /CIDR/],
    [["fetch", page, "--http-header", "A: b\r\nC: d"], /--http-header/],
    [["fetch", page, "--ca-cert", import.meta.filename], /no PEM certificate/],
    [["fetch", page, "--inject-script-file", "absent.js"], /cannot read absent\.js/],
    [["fetch", page, "--user-agent", "a", "--user-agent-suffix", "b"], /conflicts/],
    [["fetch", page, "--engine", "light", "--headful"], /needs --engine chromium/],
    [["fetch", page, "--engine", "chromium", "--chromium", "/absent/chromium"], /cannot start \/absent\/chromium/],
    [["fetch", page, "--bind-secret", "LP_ABSENT=bank.test"], /LP_ABSENT is not set/],
    [["mcp", "extra"], /extra/],
    [["mcp", "--tools", "other"], /--tools/],
  ];
  for (const [args, pattern] of cases) await assertFails(args, pattern);
});

test("docs/tools.md is what `skiff help tools` prints", async () => {
  assert.equal(readFileSync(join(root, "docs/tools.md"), "utf8"), await output(["help", "tools"]));
});

test("the manual names every flag", async () => {
  const manual = ["cli", "mcp", "scripts", "agent"].map((name) => readFileSync(join(root, `docs/${name}.md`), "utf8")).join();
  const help = await Promise.all(["fetch", "batch", "mcp", "run", "agent"].map((command) => output(["help", command])));
  const flags = help.join().match(/--[a-z0-9-]+/g);
  assert.deepEqual(flags.filter((flag) => !new RegExp(`${flag}[ \`]`).test(manual)), []);
});
