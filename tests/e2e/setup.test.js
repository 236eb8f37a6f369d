// How `./dev` gets a package manager, against a mock of the release page.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "../../scripts/project.js";
import { startServer } from "../support/server.js";

const program = (name) => `#!/bin/sh\necho ${name} "$@"\n`;
const release = program("downloaded");
const digest = createHash("sha256").update(release).digest("hex");

async function freshMachine(t) {
  const folder = mkdtempSync(join(tmpdir(), "skiff-setup-"));
  const [bin, cache] = [join(folder, "bin"), join(folder, "cache")];
  mkdirSync(bin);
  mkdirSync(cache);
  const tools = execFileSync("bash", ["-c", "command -v bash curl wget sha256sum cut uname chmod mv rm"], {
    encoding: "utf8",
  });
  for (const tool of tools.trim().split("\n")) symlinkSync(tool, join(bin, tool.split("/").at(-1)));
  const server = await startServer({ routes: { "/micromamba": release, "/tampered": program("tampered") } });
  t.after(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });

  const script =
    'set -eu; source "$1"; micromamba_url=$2; micromamba_sha256=$3; create_environment PREFIX FILE';
  const create = (path) =>
    new Promise((resolve) => {
      const args = ["-c", script, "bash", join(root, "scripts/micromamba.sh"), server.url(path), digest];
      execFile(join(bin, "bash"), args, { env: { PATH: bin, SKIFF_CACHE: cache } }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { bin, cache, server, create };
}

test("downloads micromamba once, through a redirect, and runs it", async (t) => {
  const { server, create } = await freshMachine(t);
  for (let run = 0; run < 2; run += 1)
    assert.match(
      (await create("/redirect?to=/micromamba")).stdout,
      /^downloaded create .*--prefix PREFIX --file FILE/,
    );
  assert.equal(server.requests.length, 2);
});

for (const [path, message] of [
  ["/tampered", /has SHA-256 \w+, not \w+/],
  ["/missing", /could not download/],
  ["/truncated", /could not download/],
]) {
  test(`neither runs nor keeps a ${path.slice(1)} download`, async (t) => {
    const { cache, create } = await freshMachine(t);
    const { code, stdout, stderr } = await create(path);
    assert.deepEqual({ code, stdout, kept: readdirSync(cache) }, { code: 1, stdout: "", kept: [] });
    assert.match(stderr, message);
  });
}

test("prefers micromamba, mamba and conda on PATH, in that order", async (t) => {
  const { bin, server, create } = await freshMachine(t);
  for (const name of ["conda", "mamba", "micromamba"]) {
    writeFileSync(join(bin, name), program(name), { mode: 0o755 });
    assert.match(
      (await create("/micromamba")).stdout,
      new RegExp(`^${name} (env )?create .*--prefix PREFIX --file FILE`),
    );
  }
  assert.deepEqual(server.requests, []);
});
