// `skiff run`: the language, its output and its reports, which are the same on every engine.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { root } from "../../../scripts/project.js";
import { runSkiff, spawnSkiff } from "../../support/skiff.js";
import { assertFails, descendantsOf, eventually, output, scratchFolder } from "../cli/helpers.js";
import { startSite } from "./site.js";

const site = await startSite();
const cwd = scratchFolder();
const env = { LP_SITE: site.origin, LP_SHOP: site.url("/shop/"), LP_PASSWORD: "hunter2-secret" };
const run = (input, args = []) => runSkiff(["run", "-", ...args], { input, env, cwd });
const printed = (input) => output(["run", "-"], { input, env, cwd });

test("the returned value is printed: objects as JSON, the rest as strings", async () => {
  const cases = {
    "return { a: [1, 'b'] }": '{"a":[1,"b"]}\n',
    "return await Promise.resolve('text')": "text\n",
    "return null": "null\n",
    "return 12n": "12\n",
    "const loop = {}; loop.loop = loop; return loop": "[object Object]\n",
    "return undefined": "",
    "1 + 1": "",
    "#!/usr/bin/env skiff\nreturn 1 // the end": "1\n",
  };
  for (const [source, expected] of Object.entries(cases)) assert.equal(await printed(source), expected, source);
});

test("console joins strings, and sends warnings and errors to standard error", async () => {
  const { stdout, stderr } = await run(`console.log("a", 1, {}, [1, 2]); console.info("i"); console.debug("d");
    console.warn("w"); console.error("e", null)`);
  assert.deepEqual([stdout, stderr], ["a 1 [object Object] 1,2\ni\nd\n", "w\ne null\n"]);
});

test("a script has the built-ins, Page and console, and nothing of the web or of Node", async () => {
  const names = ["document", "window", "setTimeout", "fetch", "require", "process", "click", "URL"];
  const messages = await printed(`return ${JSON.stringify(names)}.map((name) => {
    try { eval(name) } catch (error) { return error.name + ": " + error.message } })`);
  assert.deepEqual(JSON.parse(messages), names.map((name) => `ReferenceError: ${name} is not defined`));
  assert.equal(await printed("return await import('node:fs').then(() => 'loaded', () => 'refused')"), "refused\n");
  assert.equal(await printed("return [typeof Math.random(), new Date().getFullYear() > 2000]"), '["number",true]\n');
});

test("an uncaught error names the file, the line and its source", async () => {
  writeFileSync(join(cwd, "broken.js"), "console.log('before');\n\n  throw new RangeError('too far');\n");
  const { code, stdout, stderr } = await runSkiff(["run", "broken.js"], { cwd });
  assert.deepEqual([code, stdout], [1, "before\n"]);
  assert.equal(stderr, "Error: too far\n  at broken.js:3\n    throw new RangeError('too far');\n");
  assert.match((await run("1;\nlet a = ;")).stderr, /^Error: Unexpected token.*\n {2}at <stdin>:2\n {4}let a = ;\n$/);
  assert.match((await run("1;\nthrow 'plain'")).stderr, /^Error: plain\n {2}at <stdin>:2\n/);
  assert.match((await run("Promise.reject(new Error('dropped')); return 1")).stderr, /^Error: dropped\n/);
  assert.match((await run("await new Promise(() => {})")).stderr, /^Error: .*nothing can settle/);
});

test("a failed step is named, with its cause and without its secret", async () => {
  const { code, stderr } = await run(`const page = await new Page().goto("$LP_SITE");
page.fill("h1", "hunter2-secret");`);
  assert.equal(code, 1);
  assert.match(stderr, /^Error: fill failed: InvalidParams\n {2}at <stdin>:2\n {4}page\.fill\("h1", "\$LP_PASSWORD"\);\n/);
  assert.match(stderr, /\n {2}step 2: fill \{.*\}\n {2}cause: InvalidParams: /);
  assert.doesNotMatch(stderr, /hunter2/);
});

test("files load as editors save them, and `agent FILE` equals `run`", async () => {
  const source = "const word = 'café';\r\nreturn word;\r\n";
  for (const bytes of [Buffer.from(`\uFEFF${source}`), Buffer.from(`\uFEFF${source}`, "utf16le")]) {
    writeFileSync(join(cwd, "saved.js"), bytes);
    for (const command of ["run", "agent"]) assert.equal(await output([command, "saved.js"], { cwd }), "café\n");
  }
});

test("a missing, oversized or second file is refused", async () => {
  await assertFails(["run"], /name one script/);
  await assertFails(["run", "a.js", "b.js"], /name one script/);
  await assertFails(["run", "absent.js"], /cannot read absent\.js/);
  await assertFails(["run", cwd], /cannot read/);
  await assertFails(["run", "-"], /over 10 MiB/, { input: " ".repeat(10 * 2 ** 20 + 1) });
  assert.equal(await printed("return 1".padEnd(10 * 2 ** 20)), "1\n");
});

test("a script that outgrows its heap ends with the reason", async () => {
  const { code, stderr } = await run("for (const all = []; ; ) all.push(new Array(1e5).fill(1.5))", ["--v8-max-heap-mb", "32"]);
  assert.equal(code, 1);
  assert.match(stderr, /^Error: the script .*memory/);
});

test("a script runs under seccomp, and an interrupt ends even an endless one", async () => {
  const child = spawnSkiff(["run", "-"]);
  child.stdin.end("console.log('looping'); for (;;);");
  await once(child.stdout, "data");
  const filters = (pid) => Number(/Seccomp_filters:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  const isConfined = descendantsOf(child.pid).some((pid) => filters(pid) > filters(child.pid));
  child.kill("SIGINT");
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  assert.equal(isConfined, !process.env.SKIFF_SANITIZE, "only sanitizer builds have no sandbox");
  assert.deepEqual([code, stderr.split("\n")[0]], [1, "Error: interrupted"]);
});

test("an interrupt cancels a navigation", async () => {
  const child = spawnSkiff(["run", "-"], { env });
  child.stdin.end(`await new Page().goto("$LP_SITE/stall?interrupted")`);
  await eventually(() => site.requests.some(({ url }) => url.endsWith("interrupted")), "the request");
  child.kill("SIGINT");
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  assert.deepEqual([code, stderr.split("\n")[0]], [1, "Error: navigation cancelled"]);
});

test("the examples run against the shop", async () => {
  const example = (name) => output(["run", join(root, `examples/scripts/${name}.js`)], { env });
  assert.deepEqual(JSON.parse(await example("catalogue"))[2], { name: "Brass cleat", price: "€11.25" });
  assert.equal(await example("aisles"), "Deck: 4\nSafety: 2\n");
  assert.equal(await example("sold_out"), "Sold out: Brass cleat\n");
});

test("pandascript.d.ts is what `skiff run --types` prints", async () => {
  assert.equal(readFileSync(join(root, "examples/scripts/pandascript.d.ts"), "utf8"), await output(["run", "--types"]));
});
