import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { skiffPath } from "../../../scripts/project.js";
import { runSkiff, skipWithoutChromium } from "../../support/skiff.js";
import { assertFails, makeCertificate, scratchFolder } from "./helpers.js";

const folder = scratchFolder();
const certificate = makeCertificate(folder).path;
const withoutChromium = { PATH: folder, SSL_CERT_FILE: certificate, SSL_CERT_DIR: "" };
const skip = Boolean(process.env.SKIFF_SANITIZE) && "a sanitizer build has no sandbox";

test("a sound machine passes, and a missing Chromium is only a warning", { skip }, async () => {
  const { code, stdout } = await runSkiff(["doctor"], { env: withoutChromium });
  assert.match(stdout, /^Skiff \d.* in .*build\nok +engine .*\nok +sandbox +.*Landlock \(ABI \d+\)\n/);
  assert.match(stdout, /^(ok|warn) +fonts +text is laid out/m);
  assert.match(stdout, /^ok +certificates +1 in .*certificate\.pem$/m);
  assert.match(stdout, /^warn +chromium +Chromium is not on PATH.*\n +Only --engine chromium/m);
  assert.equal(code, 0);
});

test("starts Chromium", { skip: skipWithoutChromium }, async () => {
  assert.match((await runSkiff(["doctor"], { timeout: 120_000 })).stdout, /^ok +chromium +\S+ starts/m);
});

test("an empty trust store and a broken Chromium fail, each with its remedy", async () => {
  const broken = join(folder, "broken");
  writeFileSync(broken, "#!/bin/sh\nexit 3\n", { mode: 0o755 });
  for (const store of [{ SSL_CERT_FILE: broken }, { SSL_CERT_FILE: "", SSL_CERT_DIR: folder }]) {
    const { code, stdout } = await runSkiff(["doctor", "--chromium", broken], { env: store });
    assert.match(stdout, /^FAIL +certificates +none in .*\n +Install the ca-certificates/m);
    assert.match(stdout, /^FAIL +chromium +\S+broken: .*\n +Run it with --headless/m);
    assert.equal(code, 1);
  }
  await assertFails(["doctor", "--engine", "light"], /unknown flag --engine/);
});

test("an installation with no engine fails", () => {
  mkdirSync(join(folder, "bin"));
  copyFileSync(skiffPath, join(folder, "bin/skiff"));
  const { status, stdout } = spawnSync(join(folder, "bin/skiff"), ["doctor"], { env: withoutChromium, encoding: "utf8" });
  assert.match(stdout, /^FAIL +engine +.*skiff-engine.*\n +Install Skiff again/m);
  assert.equal(status, 1);
});

test("a kernel without Landlock fails the sandbox and the fonts", { skip }, () => {
  // A seccomp filter that answers landlock_create_ruleset with ENOSYS, as an older kernel does.
  const launcher = `import ctypes, os, struct, sys
rules = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50026), (6, 0, 0, 0x7FFF0000)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *rule) for rule in rules))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack("HP", len(rules), ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])`;
  const args = ["-c", launcher, skiffPath, "doctor"];
  const { status, stdout } = spawnSync(process.env.SKIFF_TEST_PYTHON, args, { env: withoutChromium, encoding: "utf8" });
  assert.match(stdout, /^FAIL +sandbox +Landlock is not available.*\n +Use Linux 5\.13/m);
  assert.match(stdout, /^FAIL +fonts +tabs find no font/m);
  assert.equal(status, 1);
});
