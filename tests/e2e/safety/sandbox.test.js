// That tabs are in the sandbox, and what Skiff says where they cannot be. tests/unit/process tries its walls.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { runSkiff } from "../../support/skiff.js";
import { childrenOf } from "../cli/helpers.js";

const server = await startServer({ routes: { "/": "<p>Fine" } });
after(() => server.close());
const url = server.url("/");

const confined = await runSkiff(["fetch", url, "--require-sandbox"]);
const skip = /is not available|sanitizer build/.test(confined.stderr) && confined.stderr.trim();

function runWithout(layers, ...args) {
  const words = [join(root, "tests/support/without_calls.py"), layers, skiffPath, ...args];
  return new Promise((resolve) => {
    execFile(process.env.SKIFF_TEST_PYTHON, words, { env: plainEnvironment, timeout: 30_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }));
  });
}

describe("the sandbox", { skip }, () => {
  test("with every layer there, Skiff says nothing", () => {
    assert.deepEqual([confined.code, confined.stdout, confined.stderr], [0, "Fine\n", ""]);
  });

  test("a tab is under the filter, with no environment, and holds only its two sockets and its own wake-up counter", async (t) => {
    const mcp = await startMcp({ env: { LP_PASSWORD: "open-sesame" } });
    t.after(mcp.close);
    await mcp.text("goto", { url });
    const [zygote] = childrenOf(mcp.pid);
    const [tab] = childrenOf(zygote);
    const fact = (pid, name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
    // Landlock demands this of the zygote.
    assert.equal(fact(zygote, "NoNewPrivs"), 1);
    for (const thread of readdirSync(`/proc/${tab}/task`)) assert.equal(fact(`${tab}/task/${thread}`, "Seccomp_filters"), fact(mcp.pid, "Seccomp_filters") + 1);
    assert.equal(readFileSync(`/proc/${tab}/environ`, "utf8"), "");
    const held = readdirSync(`/proc/${tab}/fd`).map((fd) => readlinkSync(`/proc/${tab}/fd/${fd}`).replace(/:.*/, ""));
    assert.deepEqual(held, ["/dev/null", "/dev/null", "socket", "socket", "anon_inode"]);
  });

  for (const [layers, named] of [["landlock", /Landlock/], ["seccomp", /seccomp/], ["landlock,seccomp", /Landlock.*seccomp/]]) {
    test(`without ${layers}, pages load and Skiff warns once`, async () => {
      const { code, stdout, stderr } = await runWithout(layers, "fetch", url, url, url, "--json");
      assert.deepEqual([code, JSON.parse(stdout).results.map(({ content }) => content)], [0, Array(3).fill("Fine\n")]);
      assert.match(stderr, /^[^\n]*level=warn[^\n]*tabs run in a weaker sandbox[^\n]*\n$/);
      assert.match(stderr, named);
    });

    test(`without ${layers}, --require-sandbox refuses to start`, async () => {
      server.requests.length = 0;
      for (const command of [["fetch", url], ["mcp"], ["serve", "--port", "0"]]) {
        const { code, stdout, stderr } = await runWithout(layers, ...command, "--require-sandbox");
        assert.deepEqual([code, stdout], [1, ""], command[0]);
        assert.match(stderr, /^skiff: [^\n]*--require-sandbox was given\n$/);
        assert.match(stderr, named);
      }
      assert.deepEqual(server.requests, []);
    });
  }
});
