// Completion, by pressing Tab in the real shells.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";

import { root, skiffPath } from "../../../scripts/project.js";
import { assertFails, eventually, output, scratchFolder } from "./helpers.js";

const candidates = async (...words) =>
  (await output(["__complete", ...words])).split("\n").filter(Boolean).map((line) => line.split("\t")[0]);

test("offers every command and flag that the help lists", async () => {
  const commands = (await output(["help"])).match(/(?<=^ {2})[a-z]+/gm);
  assert.deepEqual((await candidates("")).sort(), commands.sort());
  for (const command of commands.filter((name) => !["help", "version"].includes(name))) {
    const flags = (await output(["help", command])).match(/(?<=^ {2}-h, +|^ {1,24})--[a-z\d-]+/gm);
    assert.deepEqual((await candidates(command, "--")).sort(), flags.sort(), command);
  }
});

test("offers a flag's own choices, and nothing for free text", async () => {
  assert.deepEqual(await candidates("mcp", "--tools", ""), ["default", "numbered", "governed", "bridge"]);
  assert.deepEqual(await candidates("run", "--log_level", ""), ["debug", "info", "warn", "error", "fatal"]);
  assert.deepEqual(await candidates("fetch", "--wait-selector", ""), []);
  assert.deepEqual(await candidates("fly", ""), []);
  await assertFails(["completion", "csh"], /bash \| zsh \| fish/);
});

const folder = scratchFolder();
writeFileSync(join(folder, "ferry fares.js"), "");

// Each shell loads the script as the manual says, and then has `skiff` print the words that it was given.
const report = `printf '[%s]'`;
const shells = {
  bash: [["--norc"], `source <(skiff completion bash)`],
  zsh: [["-f"], `autoload -U compinit && compinit -u -D && source <(skiff completion zsh)`],
  fish: [["--no-config"], `skiff completion fish | source`],
};
const cases = [
  ["fet\t", ["fetch"]],
  ["help too\t", ["help", "tools"]],
  ["fetch --wait-u\tdom\t", ["fetch", "--wait-until", "domcontentloaded"]],
  ["fetch --dump=ht\t", ["fetch", "--dump=html"]],
  ["fetch --strip-mode js,inv\t", ["fetch", "--strip-mode", "js,invisible"]],
  ["policy val\tfer\t", ["policy", "validate", "ferry fares.js"]],
  ["run --cookie=fer\t", ["run", "--cookie=ferry fares.js"]],
  ["run --engine chromium fer\t", ["run", "--engine", "chromium", "ferry fares.js"]],
];

for (const [shell, [flags, load]] of Object.entries(shells)) {
  const path = spawnSync("sh", ["-c", `command -v ${shell}`], { encoding: "utf8" }).stdout.trim();
  test(`${shell} completes commands, flags, values and files`, { skip: !path && `${shell} is not on PATH` }, async (context) => {
    const env = { HOME: scratchFolder(), TERM: "dumb", PATH: dirname(skiffPath) + delimiter + process.env.PATH };
    const terminal = spawn(process.env.SKIFF_TEST_PYTHON, [join(root, "tests/support/terminal.py"), path, ...flags], { cwd: folder, env });
    context.after(() => terminal.stdin.end());
    let screen = "";
    terminal.stdout.on("data", (bytes) => (screen += bytes));

    // Keys are sent only at a prompt, since the terminal would take Ctrl-A and Tab as text while a command runs.
    async function enter(keys) {
      screen = "";
      terminal.stdin.write(`${keys}\r`);
      await eventually(() => /\[done\][^]*ready>/.test(screen), `${shell} ran ${keys}`);
    }
    const prompt = shell === "fish" ? `function fish_prompt; printf '%s>' ready; end` : `PS1=ready'>'`;
    await enter(`${load}; ${prompt}; ${report} done`);
    for (const [keys, words] of cases) {
      await enter(`skiff ${keys}\x01${report} \x05 done`);
      assert.ok(screen.includes(["skiff", ...words, "done"].map((word) => `[${word}]`).join("")), screen);
    }
  });
}
