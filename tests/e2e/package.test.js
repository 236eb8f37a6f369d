// The folder that every package carries. `./dev installs` installs the packages themselves.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";

import { PNG } from "pngjs";

import * as skiff from "../../clients/node/index.js";
import { relocate } from "../../scripts/package/relocate.js";
import { assembleRuntime } from "../../scripts/package/runtime.js";
import { root } from "../../scripts/project.js";
import { startServer } from "../support/server.js";
import { descendantsOf, eventually, scratchFolder } from "./cli/helpers.js";

const scratch = scratchFolder();

test("relocation keeps every offset", () => {
  const toolchain = "/home/someone/env";
  const relocated = (text) => relocate(Buffer.from(text), toolchain).toString();
  assert.equal(relocated(`a\0${toolchain}/bin/../lib\0b`), `a\0${"$ORIGIN/../lib".padEnd(28, "\0")}\0b`);
  assert.equal(relocated(`x:${toolchain}/ssl\0`), "x:/nonexistent//////ssl\0");
});

describe("a package", { skip: Boolean(process.env.SKIFF_SANITIZE) && "a sanitizer build is not packaged" }, () => {
  const folder = join(scratch, "moved <&> ü");
  const program = join(folder, "bin/skiff");
  const toolchain = process.env.SKIFF_ENV;

  before(() => {
    assembleRuntime(join(scratch, "made"));
    renameSync(join(scratch, "made"), folder);
  });

  test("holds no link and no path of the build, and has its licences", () => {
    for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
      if (entry.isDirectory()) continue;
      assert.ok(entry.isFile(), entry.name);
      const bytes = readFileSync(join(entry.parentPath, entry.name));
      assert.ok(!bytes.includes(toolchain) && !bytes.includes(`${root}/build`), entry.name);
    }
    const index = readFileSync(join(folder, "licenses/README.md"), "utf8");
    for (const name of ["nodejs", "cairo", "libfreetype6", "libstdcxx", "font-ttf-dejavu-sans-mono", "cli11"]) {
      assert.ok(index.includes(`| ${name} |`), name);
      assert.notDeepEqual(readdirSync(join(folder, "licenses", name)), []);
    }
  });

  test("paints, stores and formats with its own libraries, in the sandbox", async (context) => {
    const server = await startServer({ routes: { "/": `<p style="font: 40px 'Source Code Pro'">Ferry` } });
    context.after(() => server.close());
    process.env.SKIFF_BINARY = program;
    const env = { XDG_CACHE_HOME: join(scratch, "cache") };
    await using browser = await skiff.start({ env, requireSandbox: true, profileDir: join(scratch, "profile") });
    const { image } = await browser.screenshot({ url: server.url("/"), selector: "p" });
    assert.ok(PNG.sync.read(image).data.includes(0), "some pixel is black");
    const script = `new Promise((done) => (indexedDB.open("a").onsuccess = () => done((1234.5).toLocaleString("de"))))`;
    assert.equal((await browser.evaluate(script)).text, "1.234,5");

    const mapped = descendantsOf(process.pid).map((pid) => readFileSync(`/proc/${pid}/maps`, "utf8")).join("");
    assert.ok(!mapped.includes(toolchain));
    for (const path of [`${folder}/lib/libsqlite3`, `${folder}/lib/libcairo`, `${env.XDG_CACHE_HOME}/skiff/fonts/`])
      assert.ok(mapped.includes(path), path);
  });

  test("knows the terminal that the agent runs on", async (context) => {
    const args = [join(root, "tests/support/terminal.py"), program, "agent", "--no-llm"];
    const terminal = spawn(process.env.SKIFF_TEST_PYTHON, args, { env: { HOME: scratch, TERM: "xterm-kitty" } });
    context.after(() => terminal.kill());
    let screen = "";
    terminal.stdout.on("data", (bytes) => (screen += bytes));
    await eventually(() => screen.includes("skiff>"), "the prompt is shown");
    terminal.stdin.end();
    await once(terminal, "exit");
    assert.doesNotMatch(screen, /termcap|dumb/);
  });

  test("scans the fonts once, and works without a cache", () => {
    const fetch = (cache) =>
      execFileSync(program, ["data:text/html,<i id=a>Hi</i><script>a.append(a.offsetWidth > 0)</script>"], {
        env: { XDG_CACHE_HOME: cache },
        encoding: "utf8",
      });
    const fonts = join(scratch, "other/skiff/fonts");
    const stamps = () => readdirSync(fonts).map((name) => statSync(join(fonts, name)).mtimeMs);
    assert.match(fetch(join(scratch, "other")), /Hitrue/);
    const first = stamps();
    fetch(join(scratch, "other"));
    assert.deepEqual(stamps(), first);
    assert.match(fetch(join(folder, "LICENSE")), /Hitrue/);
  });
});
