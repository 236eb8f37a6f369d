// `./dev lint [PATH...]`, and with `--format` first, `./dev format [PATH...]`.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";

import { root } from "../project.js";
import { checkIncludes } from "./includes.js";
import { runClangTidy } from "./tidy.js";

/** @param {string} program @param {string[]} args */
function succeeds(program, args) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit" });
  if (error) console.error(`${program}: ${error.message}`);
  return status === 0;
}

/** @param {string[]} paths */
function projectFiles(paths) {
  const args = [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    "--deduplicate",
    "--",
    ...paths,
  ];
  return execFileSync("git", args, { encoding: "utf8" }).split("\0").filter(existsSync);
}

const onlyFormats = process.argv[2] === "--format";
const paths = process.argv.slice(onlyFormats ? 3 : 2).map((path) => resolve(path));
process.chdir(root);
const missing = paths.find((path) => !existsSync(path));
if (missing) {
  console.error(`dev: ${missing} does not exist`);
  process.exit(1);
}

const all = projectFiles(paths);
const cpp = /\.(cpp|h)$/;
/** @type {{name: string, files: RegExp, check: (files: string[]) => boolean | Promise<boolean>}[]} */
const linters = [
  {
    name: "clang-format",
    files: cpp,
    check: (files) => succeeds("clang-format", ["--dry-run", "-Werror", ...files]),
  },
  {
    name: "includes",
    files: /^src\/.*\.(cpp|h)$/,
    check(files) {
      const problems = files.flatMap((file) => checkIncludes(file));
      for (const problem of problems) console.log(problem);
      return problems.length === 0;
    },
  },
  {
    name: "shellcheck",
    files: /^dev$|^\.ci\/run$|\.sh$/,
    check: (files) => succeeds("shellcheck", ["-x", ...files]),
  },
  {
    name: "eslint",
    files: /\.js$/,
    check: (files) => succeeds("eslint", ["--max-warnings=0", "--no-warn-ignored", ...files]),
  },
  {
    name: "ruff",
    files: /\.py$/,
    check: (files) => succeeds("ruff", ["check", "--quiet", "--no-cache", ...files]),
  },
  {
    name: "mypy",
    files: /^(clients|scripts)\/.*\.py$/,
    check: () => succeeds(`${process.env.SKIFF_LINT_PYTHON}`, ["-m", "mypy", "--no-error-summary"]),
  },
  {
    name: "tsc",
    files: /^(?!tests\/).*\.js$/,
    check: () =>
      ["tsconfig.json", "tsconfig.browser.json", "examples/scripts/tsconfig.json"]
        .map((config) => succeeds("tsc", ["-p", config]))
        .every(Boolean),
  },
  {
    name: "clang-tidy",
    files: cpp,
    // Ninja first brings the compile commands and the generated headers up to date.
    check: (files) => succeeds("ninja", ["--quiet", "-C", "build", "build.ninja"]) && runClangTidy(files),
  },
];

if (onlyFormats) {
  const files = all.filter((file) => cpp.test(file));
  process.exit(files.length === 0 || succeeds("clang-format", ["-i", ...files]) ? 0 : 1);
}
for (const linter of linters) {
  const files = all.filter((file) => linter.files.test(file));
  if (files.length === 0) continue;
  const isClean = await linter.check(files);
  console.log(`${isClean ? "ok  " : "FAIL"} ${linter.name}`);
  if (!isClean) process.exitCode = 1;
}
