import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import * as skiff from "../../../clients/node/index.js";
import { generateClients } from "../../../scripts/clients/generate.js";
import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { spawnSkiff } from "../../support/skiff.js";
import { childrenOf, closedPort, eventually, output } from "../cli/helpers.js";
import { checkCleanup, stalledPage } from "./cleanup.js";
import { checkEndpoint, checkTour, script, server, steps, tourEnvironment, tourFolder } from "./tour.js";

for (const name of Object.keys(process.env)) if (!(name in plainEnvironment)) delete process.env[name];
process.env.SKIFF_BINARY = skiffPath;
const folder = tourFolder();
process.chdir(folder);

const program = (source) => [
  "--input-type=module",
  "--eval",
  `import * as skiff from ${JSON.stringify(join(root, "clients/node/index.js"))};\n${source}`,
];

test("the generated methods and the package's version are current", async () => {
  for (const [path, source] of Object.entries(generateClients()))
    assert.ok(readFileSync(join(root, path), "utf8") === source, `${path} is stale; run ./dev clients`);
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  assert.equal(await output(["version"]), `${version}\n`);
});

test("calls every tool, and leaves no process once closed", async () => {
  const browser = await skiff.start({ env: tourEnvironment, cookieJar: "jar.json" });
  const tools = (await browser.listTools()).map((tool) => tool.name);
  const texts = [];
  for (const [tool, positionals, options] of steps) {
    const method = browser[tool.replace(/_(.)/, (_, letter) => letter.toUpperCase())];
    const padded = Array.from({ length: method.length - 1 }, (_, index) => positionals[index]);
    texts.push((await method.call(browser, ...padded, options)).text);
  }
  await browser.close();
  assert.deepEqual(childrenOf(process.pid), []);
  checkTour({ texts, tools }, folder);
  await assert.rejects(browser.getUrl(), /has been closed/);
});

test("results hold data, pictures and the page's state, and options are flags", async () => {
  await using browser = await skiff.start({ httpHeader: ["A: 1", "B: -2"], obeyRobots: false, viewport: "300x200" });
  const url = server.url("/");
  assert.deepEqual((await browser.goto(url)).page, { url, httpStatus: 200, title: "Ferry" });
  assert.partialDeepStrictEqual(server.requests.findLast((request) => request.url === "/").headers, { a: "1", b: "-2" });
  assert.equal((await browser.links()).json()[0].text, "Next");
  assert.equal((await browser.screenshot()).image.readUInt32BE(16), 300);
  await assert.rejects(browser.nodeDetails(9999), { name: "ToolError", kind: "NodeNotFound" });
  await assert.rejects(browser.call("fly"), { name: "SkiffError", message: /Unknown tool: fly/ });

  await using other = await browser.session();
  assert.equal((await other.getCookies({ all: true })).text, "No cookies.");
});

test("a signal cancels a call or a script", async () => {
  const { url, asked } = stalledPage();
  await using browser = await skiff.start({ httpTimeout: 0 });
  const control = new AbortController();
  const { signal } = control;
  const calls = [
    browser.goto(url, { timeout: 600_000, signal }),
    skiff.runScript(`await new Page().goto("${url}", { timeout: 600000 })`, { httpTimeout: 0 }, { signal }),
  ].map((call) => assert.rejects(call, { name: "AbortError" }));
  await eventually(() => asked() === 2, "both pages were requested");
  control.abort();
  await Promise.all(calls);
  assert.equal((await browser.goto(server.url("/"))).page.title, "Ferry");
});

test("connects to a running server, where only a named session outlives its client", async (context) => {
  const port = await closedPort();
  const url = `http://127.0.0.1:${port}/mcp`;
  await assert.rejects(skiff.connect(url), /cannot reach Skiff at 127/);
  await assert.rejects(skiff.connect("localhost:80"), /is not an address/);

  const running = spawnSkiff(["mcp", "--port", "0", "--token", "key"]);
  context.after(() => running.kill());
  let log = "";
  running.stderr.on("data", (bytes) => (log += bytes));
  await eventually(() => log.includes("/mcp\n"), "the server listens");
  const [address] = /http:\S+/.exec(log);
  await assert.rejects(skiff.connect(address), /HTTP 401: a valid bearer token/);
  await (await skiff.connect(address, { token: "key" })).close();
  await (await skiff.connect(address, { token: "key", session: "kept" })).close();
  const main = await skiff.connect(address, { token: "key", session: "default" });
  assert.deepEqual((await main.sessionList()).json().map(({ id }) => id).sort(), ["default", "kept"]);
});

test("a start that fails says why", async (context) => {
  await assert.rejects(skiff.start({ engine: "steam" }), { name: "SkiffError", message: /'steam' is not one of/ });
  await assert.rejects(skiff.serve({ noSuch: 1 }), /unknown flag --no-such/);
  context.after(() => (process.env.SKIFF_BINARY = skiffPath));
  process.env.SKIFF_BINARY = join(folder, "absent");
  await assert.rejects(skiff.start(), /SKIFF_BINARY is .*absent/);
  process.env.SKIFF_BINARY = join(folder, "ticket.txt");
  await assert.rejects(skiff.start(), /cannot start skiff: .*EACCES/);
});

test("runs a script", async () => {
  const ran = await skiff.runScript(script);
  assert.deepEqual([ran.stdout.split("\n")[0], ran.json()], ["loaded", { heading: "Færge ⛴" }]);
  await assert.rejects(skiff.runScript("console.log(1); throw new Error('sunk')"), {
    name: "ScriptError",
    message: /sunk/,
    stdout: "1\n",
  });
});

test("hands Playwright and Puppeteer an endpoint", async () => {
  await using served = await skiff.serve();
  await checkEndpoint(served.endpoint);
});

test("a program that never closes its browser still ends", async () => {
  const source = `console.log(String(await (await skiff.start()).markdown({ url: "data:text/html,Hi" })))`;
  assert.match((await promisify(execFile)(process.execPath, program(source), { timeout: 60_000 })).stdout, /^Hi/);
});

for (const ending of ["exits", "is killed"]) {
  test(`no process is left when the client's own ${ending}`, () =>
    checkCleanup((url) => {
      const source = `process.stdin.on("end", () => process.exit()).resume();
        await skiff.serve();
        (await skiff.start({ httpTimeout: 0 })).goto("${url}", { timeout: 600000 });
        skiff.runScript('await new Page().goto("${url}", { timeout: 600000 })', { httpTimeout: 0 });`;
      return spawn(process.execPath, program(source), { stdio: ["pipe", "inherit", "inherit"], timeout: 60_000 });
    }, ending));
}
