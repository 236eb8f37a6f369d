// The examples in the clients' page and in the skill, against a local stand-in for example.com.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { startServer } from "../../support/server.js";
import { scratchFolder } from "../cli/helpers.js";

const server = await startServer({ routes: { "/": `<title>Example</title><h1>Example</h1><a href="/">More</a>` } });
after(() => server.close());

const path = dirname(skiffPath) + delimiter + process.env.PATH;
const env = { ...plainEnvironment, PATH: path, PYTHONPATH: join(root, "clients/python"), SKIFF_BINARY: "" };
const runners = {
  sh: { command: ["bash", "-e", "-c"], cwd: scratchFolder() },
  js: { command: [process.execPath, "--input-type=module", "--eval"], cwd: root },
  python: { command: [process.env.SKIFF_TEST_PYTHON, "-B", "-c"], cwd: root },
};

for (const file of ["docs/clients.md", "skills/skiff/SKILL.md"]) {
  const examples = [...readFileSync(join(root, file), "utf8").matchAll(/^```(\w+)\n([^]*?)^```/gm)];
  for (const [index, [, language, written]] of examples.entries()) {
    const skip = written.includes("from playwright") && "Playwright for Python is not among the tests' packages";
    test(`example ${index + 1} of ${file} runs`, { skip }, async () => {
      const source = written
        .replaceAll("https://example.com/", server.url("/"))
        .replace('"skiff-browser"', '"./clients/node/index.js"');
      const { command: [program, ...args], cwd } = runners[language];
      const { stdout } = await promisify(execFile)(program, [...args, source], { cwd, env, timeout: 60_000 });
      assert.match(stdout, /Example/);
    });
  }
}
