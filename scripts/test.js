// `./dev test [PATH_FILTER [NAME_PATTERN]]`: runs GoogleTest programs and node:test files, and adds them up.
// With `--targets` first, it prints what must be built for that.
import { spawnSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { run } from "node:test";

import { buildFolder, root } from "./project.js";
import { webPages } from "./web_pages.js";

const webRunner = "tests/e2e/web.test.js";

class Tally {
  passed = 0;
  failed = 0;
  skipped = 0;
  /** @type {Set<string>} */
  skipReasons = new Set();

  /** @param {string} name @param {string} message */
  fail(name, message) {
    this.failed += 1;
    console.log(`FAILED ${name}\n${message.trim().replace(/^/gm, "    ")}`);
  }

  /** @param {string} reason */
  skip(reason) {
    this.skipped += 1;
    this.skipReasons.add(reason);
  }
}

/** @param {string} folder @param {string | undefined} pattern */
function runGoogleTests(folder, pattern) {
  const tally = new Tally();
  const scratch = mkdtempSync(join(tmpdir(), "skiff-test-"));
  const report = join(scratch, "report.json");
  const flags = [`--gtest_output=json:${report}`, `--gtest_filter=*${pattern ?? ""}*`];
  const program = join(buildFolder, `tests/${basename(folder)}_test`);
  const result = spawnSync(program, flags, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 600_000,
  });
  try {
    for (const suite of JSON.parse(readFileSync(report, "utf8")).testsuites) {
      for (const { name, failures, skipped, status } of suite.testsuite) {
        if (failures)
          tally.fail(
            `${suite.name}.${name}`,
            failures.map((/** @type {any} */ each) => each.failure).join("\n"),
          );
        else if (skipped || status !== "RUN")
          tally.skip(skipped?.[0].message.trim().split("\n").at(-1) ?? "disabled");
        else tally.passed += 1;
      }
    }
  } catch {
    // With no report the program has crashed, which its exit status shows below.
  } finally {
    rmSync(scratch, { recursive: true });
  }
  if (result.status !== 0 && !tally.failed)
    tally.fail(
      folder,
      `${result.error ?? result.signal ?? result.status}\n${`${result.stdout}${result.stderr}`.slice(-4000)}`,
    );
  return tally;
}

/** @param {any} error */
function describeFailure(error) {
  const cause = error.cause ?? error;
  const place = /\/tests\/e2e\/[^\s)]+/.exec(cause.stack ?? "")?.[0] ?? "";
  return `${cause.message ?? cause}\n${place.includes(webRunner) ? "" : place.slice(1)}`;
}

/** @param {string} file @param {string | undefined} pattern */
async function runNodeTests(file, pattern) {
  const tally = new Tally();
  const events = run({
    files: [join(root, file)],
    testNamePatterns: pattern,
    timeout: 900_000,
    forceExit: true,
  });
  let previousNesting = 0;
  for await (const { type, data } of events) {
    if (type === "test:stderr" || type === "test:stdout") process.stdout.write(data.message);
    if (type !== "test:pass" && type !== "test:fail") continue;
    // A parent is reported right after its children, and is not a test of its own.
    const isParent = previousNesting > data.nesting || data.details.type === "suite";
    previousNesting = data.nesting;
    if (data.skip || data.todo) tally.skip(String(data.skip || data.todo));
    else if (type === "test:pass") tally.passed += isParent || data.name.endsWith(file) ? 0 : 1;
    else if (data.details.error.failureType !== "subtestsFailed")
      tally.fail(data.name, describeFailure(data.details.error));
  }
  return tally;
}

const listsTargets = process.argv[2] === "--targets";
const [filter = "", pattern] = process.argv.slice(listsTargets ? 3 : 2);
const hasPages = webPages(filter).length > 0;
const unitFolders = globSync("tests/unit/*/", { cwd: root }).filter(
  (folder) => folder.includes(filter) && !folder.endsWith(".h"),
);
const files = globSync("tests/e2e/**/*.test.js", { cwd: root }).filter(
  (file) => file.includes(filter) || (file === webRunner && hasPages),
);

if (unitFolders.length + files.length === 0) {
  console.error(`dev: no path under tests/ contains '${filter}'`);
  process.exit(1);
}
if (listsTargets) {
  console.log(
    [...unitFolders.map((folder) => `${basename(folder)}_test`), ...(files.length ? ["all", "cdp_pipe"] : [])].join("\n"),
  );
  process.exit(0);
}

// A sanitizer's report fails the run even when the process that wrote it was no longer needed.
const sanitizerReports = () => globSync(join(buildFolder, "sanitizer-report.*"));
for (const report of sanitizerReports()) rmSync(report);
process.env.SKIFF_TEST_PAGES = hasPages ? filter : "";
const total = { passed: 0, failed: 0, skipped: 0 };
const queue = [...unitFolders.sort(), ...files.sort()];

/** @param {string} path */
async function runPath(path) {
  const start = performance.now();
  const tally = path.endsWith(".js") ? await runNodeTests(path, pattern) : runGoogleTests(path, pattern);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(
    `${tally.failed ? "FAIL" : "ok  "} ${path} (${tally.passed} of ${tally.passed + tally.failed}, ${seconds} s)`,
  );
  if (tally.skipped) console.log(`     skipped ${tally.skipped}: ${[...tally.skipReasons].join("; ")}`);
  total.passed += tally.passed;
  total.failed += tally.failed;
  total.skipped += tally.skipped;
}

// Two files at a time, since many tests spend their time waiting.
async function work() {
  for (let path; (path = queue.shift()); ) await runPath(path);
}
await Promise.all([work(), work()]);
for (const report of sanitizerReports()) {
  console.log(`FAILED ${report}\n${readFileSync(report, "utf8").slice(0, 2000)}`);
  total.failed += 1;
}
console.log(`${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exitCode = total.failed || !(total.passed + total.skipped) ? 1 : 0;
