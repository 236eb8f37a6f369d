import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { plainEnvironment, root, skiffPath } from "../../../scripts/project.js";
import { engines, runSkiff, skipWithoutChromium } from "../../support/skiff.js";
import { assertFails, scratchFolder } from "../cli/helpers.js";
import { batch, startSite, unhurried } from "./helpers.js";

const folder = scratchFolder();
function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const remembering = (response, { headers }) =>
  response.setHeader("set-cookie", "seen=1").end(`<p>${headers.cookie ?? "none"} <b></b></p>
    <script>document.querySelector("b").textContent = localStorage.visits = Number(localStorage.visits ?? 0) + 1</script>`);

for (const { engine, skip } of engines)
  test(`${engine}: cookies and storage reach the next page only when that is asked for`, { skip }, async (context) => {
    const site = await startSite(context, { "*": remembering });
    const seen = async (...args) =>
      (await batch([site.url("/1"), site.url("/2"), "--concurrency", "1", "--engine", engine, ...args])).map(({ content }) => content.trim());
    const login = save("login.json", JSON.stringify([{ name: "user", value: "ann", domain: "127.0.0.1" }]));
    assert.deepEqual(await seen("--cookie", login), ["user=ann **1**", "user=ann **1**"]);
    const jar = join(folder, `${engine}.json`);
    assert.deepEqual(await seen("--cookie-jar", jar), ["none **1**", "seen=1 **2**"]);
    assert.equal(JSON.parse(readFileSync(jar, "utf8"))[0].name, "seen");
    if (engine === "light") assert.deepEqual(await seen("--share-session"), ["none **1**", "seen=1 **2**"]);
  });

test("a script gets the page and its row, and one that fails is never run again", async (context) => {
  const site = await startSite(context, {
    "/form": `<input id=port><input id=pin><button onclick="out.textContent = port.value + ' ' + pin.value">Go</button><p id=out>`,
    "/flaky": (response, { count }) => response.writeHead(count === 1 ? 503 : 200).end("<p>No form"),
  });
  const script = save("ask.js", `console.log("at", url);
    page.fill("#port", input.port);
    page.fill("#pin", "$LP_PIN");
    page.click("button");
    return page.extract({ answer: "#out" });`);
  const list = save("ports.csv", `url,port\n${site.url("/form")},Oslo\n${site.url("/form")},"Bodø "");"\n${site.url("/flaky")},Molde\n`);
  const records = await batch([list, "--script", script], { env: { LP_PIN: "sesame-4711" } });
  assert.deepEqual(records.map(({ result }) => result), [{ answer: "Oslo $LP_PIN" }, { answer: 'Bodø "); $LP_PIN' }, null]);
  assert.deepEqual([records[0].log, records[0].content], [`at ${site.url("/form")}\n`, null]);
  assert.deepEqual([records[2].error.kind, records[2].attempts], ["ScriptError", 2]);
  assert.match(records[2].error.message, /fill failed: NodeNotFound\n {2}at .*ask.js:2/);
});

test("a script may open pages of its own, must compile, and is stopped in time", async (context) => {
  const site = await startSite(context, { "*": (response, { path }) => response.end(`<h1>${path}</h1>`) });
  const own = save("own.js", `const page = new Page(); await page.goto(url + "/more"); return page.evaluate("document.body.innerText");`);
  const [record] = await batch([site.url("/a"), "--script", own, "--dump", "html", "--dump-selector", "h1"]);
  assert.deepEqual([record.content.trim(), record.result], ["<h1>/a</h1>", "/a/more"]);
  const [endless] = await batch([site.url("/a"), "--script", save("endless.js", "for (;;);"), "--script-timeout", "100"]);
  assert.match(endless.error.message, /not done within --script-timeout 100/);
  await assertFails(["batch", site.url("/never"), "--script", save("broken.js", "return (")], /SyntaxError|Unexpected/);
  assert.ok(!site.visits.some(({ path }) => path === "/never"));
});

test("a browser that cannot start stops the job, and writes no record", async (context) => {
  const site = await startSite(context, {});
  await assertFails(["batch", site.url("/"), "--engine", "chromium", "--chromium", join(folder, "absent")], /absent/);
});

test("--engine auto loads in Chromium the pages that need it", { skip: skipWithoutChromium }, async (context) => {
  const site = await startSite(context, { "/plain": "<p>Plain", "/chart": `<canvas id=c></canvas><p id=p></p><script>p.textContent = !!c.getContext("2d")</script>` });
  const [plain, chart] = await batch([site.url("/plain"), site.url("/chart"), "--engine", "auto"]);
  assert.deepEqual([plain.notice, chart.content.trim()], [undefined, "true"]);
  assert.match(chart.notice, /loaded again in Chromium/);
});

test("only a terminal gets a progress bar", async (context) => {
  const site = await startSite(context, { "/": "<p>Page" });
  const args = (name) => ["batch", site.url("/"), site.url("/gone"), "-o", join(folder, name), ...unhurried];
  assert.equal((await runSkiff(args("plain.jsonl"))).stderr, "skiff: 2 records, 1 failed\n");
  const terminal = spawn(process.env.SKIFF_TEST_PYTHON, [join(root, "tests/support/terminal.py"), skiffPath, ...args("shown.jsonl")], { env: plainEnvironment });
  const screen = await text(terminal.stdout);
  assert.match(screen, /\[\.{40}\] 0\/2, 0 failed\r/);
  assert.ok(screen.endsWith("\r\x1B[Kskiff: 2 records, 1 failed\r\n"), screen);
});
