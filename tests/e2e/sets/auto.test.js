// --engine auto
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { runSkiff, skipWithoutChromium } from "../../support/skiff.js";
import { scratchFolder } from "../cli/helpers.js";
import { startSite } from "./helpers.js";

const scratch = scratchFolder();
const skip = skipWithoutChromium;
const drawing = `<canvas></canvas><p id=state></p><script>
  state.append("WebGL " + !!document.querySelector("canvas").getContext("webgl"), " ", localStorage.theme, " ", sessionStorage.step)</script>`;

let site, globe;
before(async () => {
  site = await startSite();
  globe = site.serve(({ headers }, response) => response.setHeader("content-type", "text/html").end(`<h1>${headers.cookie ?? "Stranger"}</h1>${drawing}`));
});
after(() => site.close());

async function startAuto(context, args = []) {
  const mcp = await startMcp({ engine: "auto", args, env: { GHOSTLIGHT_AUDIT_FILE: join(scratch, "audit") } });
  context.after(() => mcp.close());
  return mcp;
}

test("a signed-in flow arrives at a WebGL page still signed in, and posts once", { skip }, async (context) => {
  const mcp = await startAuto(context);
  const login = site.serve((request, response) => response.writeHead(303, { "set-cookie": "user=kim; HttpOnly", location: globe }).end());
  const form = site.serve(`<form method=post action="${login}"><button>Sign in</button></form><script>localStorage.theme = "dark"; sessionStorage.step = 2</script>`);
  assert.equal(await mcp.text("goto", { url: form }), "Navigated. HTTP 200 OK.");
  await mcp.text("tabs", { action: "open", url: form });
  assert.match(await mcp.text("click", { selector: "button" }), /^This page needs WebGL, which the light engine lacks, so the session moved to Chromium/);
  assert.match(await mcp.text("markdown"), /^# user=kim\n\nWebGL true dark 2/);
  assert.deepEqual(JSON.parse(await mcp.text("tabs", { action: "list" })), [{ id: 1, url: form }, { id: 2, url: globe, current: true }]);
  assert.equal(site.requests.filter(({ method }) => method === "POST").length, 1);
});

test("it stays for a page that only probes, answers a POST or holds input", { skip }, async (context) => {
  const mcp = await startAuto(context);
  const probing = site.serve(`<script>document.createElement("canvas").getContext("2d"); typeof SharedWorker</script>
    <form method=post action="${globe}"><button>Post</button></form><b onclick="document.createElement('canvas').getContext('webgl2')">Draw</b>`);
  assert.equal(await mcp.text("goto", { url: probing }), "Navigated. HTTP 200 OK.");
  assert.match(await mcp.text("click", { selector: "b" }), /needs WebGL.*stays there so as not to lose your input/);
  assert.match(await mcp.text("click", { selector: "button" }), /needs WebGL.*answers a POST, which is never repeated/);
  assert.match(await mcp.text("goto", { url: site.serve("<script>new SharedWorker('data:,')</script>") }), /needs SharedWorker.*moved to Chromium/);
});

test("with no Chromium it stays light, and says once what is missing", async (context) => {
  const mcp = await startAuto(context, ["--chromium", "no-such-browser"]);
  assert.match(await mcp.text("goto", { url: globe }), /needs WebGL.*stays there: Chromium is not on PATH/);
  assert.match(await mcp.text("markdown"), /^# Stranger\n\nWebGL false/);
});

test("the numbered and governed tools move too", { skip }, async (context) => {
  const [numbered, governed] = await Promise.all(["numbered", "governed"].map((set) => startAuto(context, ["--tools", set])));
  assert.match(await numbered.text("navigate", { url: globe }), /^Navigated to \S+\nThis page needs WebGL/);
  assert.match(await numbered.text("analyze_page"), /WebGL true/);
  const { facts } = (await governed.call("browser_navigate", { url: globe })).structuredContent;
  assert.match(facts.engine, /moved to Chromium/);
  assert.match((await governed.call("browser_read", { tab: facts.tab })).structuredContent.facts.text, /WebGL true/);
});

test("fetch and scripts move too", { skip }, async () => {
  const chart = site.serve("<canvas id=c></canvas><script>document.write('Drawn ' + !!c.getContext('2d'))</script>");
  const fetched = await runSkiff(["fetch", "--engine", "auto", "--json", chart, site.serve("Plain")]);
  assert.deepEqual(JSON.parse(fetched.stdout).results.map(({ content, notice }) => [content.trim(), notice]), [
    ["Drawn true", "This page needs canvas drawing, which the light engine lacks, so it was loaded again in Chromium."],
    ["Plain", undefined],
  ]);
  const input = `const [a, b] = [new Page(), new Page()];
    await Promise.all([a.goto("${site.url("/slow?ms=300&body=Slow")}"), b.goto("${globe}")]);
    return [a.evaluate("document.body.innerText"), b.evaluate("state.innerText.slice(0, 10)")];`;
  const ran = await runSkiff(["run", "--engine", "auto", "-"], { input });
  assert.deepEqual(JSON.parse(ran.stdout), ["Slow", "WebGL true"]);
  assert.match(ran.stderr, /moved to Chromium/);
});
