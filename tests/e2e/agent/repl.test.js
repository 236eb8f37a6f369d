// The REPL, typed into through a pipe.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startProvider } from "../../support/providers/mock.js";
import { startSite } from "../scripts/site.js";
import { newUser } from "./helpers.js";

const site = await startSite();
const open = `/goto ${site.url("/")}`;

test("data goes to standard output, indented, and the rest to standard error", async () => {
  const lines = ["", "# a comment", open, `/EXTRACT '{"h":"h1","none":["h6"],"fares":[".fare"]}'`, "/waitForSelector h1", "/quit", "/getUrl"];
  const { code, stdout, stderr } = await newUser().type(lines);
  assert.deepEqual([code, stdout], [0, `${JSON.stringify({ h: "Ferry", none: [], fares: ["12", "30"] }, null, 2)}\n`]);
  assert.match(stderr, /^Navigated\. HTTP 200 OK\.\nElement found\. backendNodeId: \d+\n$/);
});

test("arguments are positional, named, quoted or JSON", async () => {
  const value = "/evaluate port.value";
  const { stdout, stderr } = await newUser({ LP_HOME: "Oban" }).type([
    `${open} waitUntil=load timeout=5000\r`,
    "/getEnv LP_HOME",
    "/fill Mull selector=#port", value,
    `/fill "it's C:\\new" selector='#port'`, value,
    `/fill '''say "hi" and 'bye'''' selector=input[id="port"]`, value,
    '/fill {"selector": "#port", "value": "a=b"}', value,
    "/fill value=O'Brien selector=#port", value,
    "/setChecked selector=#bike checked=true", "/evaluate bike.checked",
    '/evaluate """const sum =', "  1 + 1;", 'sum"""',
    "/html selector=h1 strip=js,css",
  ]);
  assert.equal(stdout, `Oban\nMull\nit's C:\\new\nsay "hi" and 'bye'\na=b\nO'Brien\ntrue\n2\n<h1>Ferry</h1>\n`, stderr);
});

test("a mistake is explained, and the REPL goes on", async () => {
  const mistakes = {
    "/goto a.test speed=1": "goto: unknown field 'speed'. Try /help goto.",
    '/goto {"speed":1}': "goto: unknown field 'speed'. Try /help goto.",
    "/goto a.test url=b.test": "goto: 'url' is given twice. Try /help goto.",
    "/goto": "goto: missing required argument 'url'. Try /help goto.",
    "/goto a.test timeout=soon": "goto: 'timeout' must be an integer. Try /help goto.",
    "/setChecked selector=a checked=yes": "setChecked: 'checked' must be true or false. Try /help setChecked.",
    "/fill selector=a late": "fill: 'late' has no name and is not first; quote a value that has spaces. Try /help fill.",
    "/click #book": "click: '#book' needs a field's name, as in key=value. Try /help click.",
    "/fill 'open": "fill: a quote is not closed. Try /help fill.",
    "/clikc": "Unknown command /clikc. Did you mean /click?",
    "/teleport": "Unknown command /teleport. Try /help.",
    "/effort huge": "effort: 'huge' is not one of: none, minimal, low, medium, high, xhigh. Try /help effort.",
    "/login now": "login: it takes no arguments. Try /help login.",
    "/load": "load: it needs a script's path. Try /help load.",
    "/save": "nothing has been recorded to save",
    "/tree": "FrameNotLoaded: no page is loaded; call goto first",
    "/evaluate '''never closed": "evaluate: a quote is not closed. Try /help evaluate.",
  };
  const { code, stdout, stderr } = await newUser().type(Object.keys(mistakes));
  assert.deepEqual([code, stdout, stderr.trimEnd().split("\n")], [0, "", Object.values(mistakes)]);
});

test("/help lists every command, and explains one", async () => {
  const { stdout } = await newUser().type(["/help", "/help /goto", "/help stream"]);
  for (const name of ["tree", "pageStatus", "save", "acceptCookies"]) assert.match(stdout, new RegExp(`\n {2}/${name} `));
  assert.match(stdout, /\n\/goto <url> \[key=value \.\.\.\]\n.*waitUntil=string +.*One of: load,.*\n\/stream \[on\|off\]\n/s);
});

test("JS mode runs lines in the page and echoes their console output", async () => {
  const { stdout, stderr } = await newUser().type([
    open, "/evaluate console.log('earlier')||0", "!", "console.warn('now'); document.title", "nope()", "\x1B", "/consoleLogs",
  ]);
  assert.equal(stdout, "0\n[warn] now\nFerry\n[log] earlier\n[warn] now\n");
  assert.match(stderr, /nope is not defined/);
});

test("choices are remembered, and flags win", async () => {
  const user = newUser({ MISTRAL_API_KEY: "unused" });
  const show = ["/provider", "/model", "/effort", "/verbosity", "/stream", "/searchEngine"];
  const shown = async (args = []) => (await user.agent(args, { input: show.join("\n") })).stdout.replace(/\w+: /g, "").trim().split("\n");
  assert.deepEqual(await shown(), ["mistral", "mistral-medium-3.5", "none", "low", "on", "auto"]);
  await user.agent([], { input: "/model Large\n/effort HIGH\n/verbosity medium\n/stream off\n/searchengine exa\n" });
  assert.deepEqual(JSON.parse(user.read("config/skiff/agent.json")), {
    version: 1, provider: "mistral", model: "Large", effort: "high", verbosity: "medium", stream: false, search_engine: "exa",
  });
  assert.deepEqual(await shown(["--effort", "low", "--search-engine", "auto"]), ["mistral", "Large", "low", "medium", "off", "auto"]);
  assert.equal((await shown(["--no-llm", "--provider", "anthropic"]))[0], "null");
  assert.match((await user.agent([], { input: "/provider anthropic\n/provider null\n" })).stderr, /needs ANTHROPIC_API_KEY.*\nprovider: null/);
  assert.equal((await shown())[0], "null");
});

test("an unreadable or newer settings file is reported, ignored and not lost", async () => {
  const user = newUser();
  const folder = join(user.home, "config/skiff");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "agent.json"), '{"version":2}');
  assert.match((await user.type(["/effort high"])).stderr, /^Ignoring .*newer.*\neffort: high \(for this session only/);
  writeFileSync(join(folder, "agent.json"), "{oops");
  assert.match((await user.type(["/effort high"])).stderr, /^Ignoring .*agent\.json: /);
  assert.equal(user.read(`config/skiff/${readdirSync(folder).find((name) => name.endsWith(".bak"))}`), "{oops");
});

test("history is kept, scrubbed, for its owner alone", async () => {
  const user = newUser({ LP_PASSWORD: "hunter2-secret" });
  await user.type(["/fill hunter2-secret selector=#pin", "/evaluate '''a\\b", "c'''"]);
  assert.equal(user.read("state/skiff/history"), "skiff history 1\n/fill $LP_PASSWORD selector=#pin\n/evaluate '''a\\\\b\\nc'''\n");
  assert.equal(statSync(join(user.home, "state/skiff/history")).mode & 0o777, 0o600);
});

test("/clear keeps the page and forgets node ids, and /reset starts afresh", async () => {
  const { stdout, stderr } = await newUser().type([
    open, `/evaluate "document.cookie = 'a=1'"`, "/clear", "/save", "/nodeDetails 1", "/getCookies", "/reset", "/tree", open, "/getCookies",
  ]);
  assert.match(stdout, /^a=1\na=1; domain=.*\nNo cookies/);
  assert.match(stderr, /nothing has been recorded.*NodeNotFound: node ids were cleared.*FrameNotLoaded/s);
});

test("/load runs a script in this session, and leaves its page current", async () => {
  const user = newUser();
  writeFileSync(join(user.home, "my script.js"), `return (await new Page().goto("${site.url("/second")}")).evaluate("document.cookie")`);
  writeFileSync(join(user.home, "bad.js"), "throw new Error('no')");
  const { stdout, stderr } = await user.type([open, `/evaluate "void (document.cookie = 'a=1')"`, "/load 'my script.js'", "/load bad.js", "/getUrl"]);
  assert.ok(stdout.endsWith(`a=1\n${site.url("/second")}\n`), stdout);
  assert.match(stderr, /Error: no\n {2}at bad\.js:1/);
});

test("a conversation remembers its turns but not failed ones, and /clear forgets them", async (t) => {
  const model = await startProvider(t, "anthropic", ["One", { status: 403 }, "Three"]);
  const { stdout } = await newUser().type(["/stream off", "a", "b", "c", "/clear", "/usage", "d"], { model });
  assert.equal(stdout, "One\nThree\nprompt=0 completion=0 total=0 cached=0 cache_creation=0\nThree\n");
  assert.deepEqual(model.requests.map(({ messages }) => messages.map(({ text }) => text).join()), ["a", "a,One,b", "a,One,c", "d"]);
  assert.deepEqual([model.requests[0].effort, model.requests[0].streams], ["low", false]);
});

test("past 30 messages about 20 stay, each call with its result", async (t) => {
  const model = await startProvider(t, "mistral", ({ messages }) =>
    messages.at(-1).text === "long" || (messages.at(-1).results.length && messages.length < 40) ? { calls: [["getEnv"]] } : "Ok");
  const { stdout, stderr } = await newUser().type(["long", "next"], { model });
  assert.equal(stdout, "Ok\nOk\n", stderr);
  const { messages } = model.requests.at(-1);
  assert.deepEqual([messages.length, messages[0].text, messages.at(-1).text], [23, "long", "next"]);
});

test("another model gets the history without the first one's reasoning", async (t) => {
  const model = await startProvider(t, "anthropic", [{ calls: [["getEnv"]] }, "Ok"]);
  await newUser().type(["a", "/model other", "b"], { model });
  const { model: name, messages } = model.requests[2];
  assert.deepEqual([name, messages[1].signature, messages[1].calls[0].name], ["other", undefined, "getEnv"]);
});

test("/login, /logout and /acceptCookies send fixed tasks, and need a model", async (t) => {
  const lines = ["/login", "/logout", "/acceptCookies"];
  assert.equal((await newUser().type(lines)).stderr.split("needs a model").length, 4);
  const model = await startProvider(t, "gemini", ["Ok"]);
  await newUser().type(lines, { model });
  const tasks = model.requests.map(({ messages }) => messages.at(-1).text);
  [/getEnv.*\$LP_<SITE>_<FIELD>.*\$LP_USERNAME/, /Log out/, /cookie banner/].forEach((pattern, index) => assert.match(tasks[index], pattern));
});
