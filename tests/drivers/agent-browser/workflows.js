// agent-browser's command line, over its daemon.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { pngSize, port, scratch, site, uploadFile, workflow } from "../workflow.js";

// Unconnected, it would launch any browser on its PATH. The daemon also ends by itself, should `close` not reach it.
const env = { ...process.env, PATH: scratch, AGENT_BROWSER_IDLE_TIMEOUT_MS: "60000", AGENT_BROWSER_DEFAULT_TIMEOUT: "10000" };

async function run(...args) {
  const output = await new Promise((resolve) => {
    execFile("node_modules/agent-browser/bin/agent-browser-linux-x64", ["--json", ...args], { env }, (error, stdout, stderr) => resolve(stdout || stderr));
  });
  const { success, data, error } = JSON.parse(output);
  if (!success) throw new Error(`${args.join(" ")}: ${error}`);
  return data;
}

const failure = (promise) => promise.then(() => "succeeded", () => "failed");
const open = (path) => run("open", site + path);
const evaluate = async (source) => (await run("eval", source)).result;
const textOf = async (selector = "#result") => (await run("get", "text", selector)).text;
const titled = (title) => run("wait", "--fn", `document.title === "${title}" && document.readyState === "complete"`);
const tabs = async () => (await run("tab", "list")).tabs;

async function refOf(role, name, nth = 0) {
  const { snapshot } = await run("snapshot");
  return `@${snapshot.split("\n").filter((line) => line.includes(`${role} "${name}"`))[nth].match(/ref=(e\d+)/)[1]}`;
}

await run("connect", String(port));

await workflow("tabs and reconnecting", async () => {
  await run("tab", "new", `${site}/index.html`);
  await titled("Harbour");
  const opened = (await tabs()).map(({ url }) => url);
  await run("tab", "close");
  await run("close");
  // The daemon that is ending would take the next one's socket with it.
  env.AGENT_BROWSER_SESSION = "again";
  await run("connect", String(port));
  return [opened, (await tabs()).length];
});

await workflow("navigation", async () => {
  const seen = [];
  const where = async () => seen.push(await evaluate("[location.href, document.title, sessionStorage.visits]"));
  await open("/index.html");
  await open("/redirect?to=/second.html").then(where);
  await run("reload").then(where);
  await run("back").then(() => titled("Harbour")).then(where);
  await run("click", "#push").then(where);
  return [...seen, await failure(open("/broken")), await failure(open("/slow?ms=200&body=Late"))];
});

await workflow("finding elements", async () => {
  await open("/index.html");
  const found = [(await run("get", "count", "li")).count, await textOf("h1"), (await run("get", "attr", "li", "data-tons")).value, (await run("is", "visible", "h1")).visible];
  await run("find", "text", "Second page", "click");
  await titled("Second");
  return [...found, await failure(textOf("#absent"))];
});

for (const path of ["/index.html", "/login.html", "/elements.html", "/dialogs.html"])
  await workflow(`the snapshot of ${path}`, async () => {
    await open(path);
    return [(await run("snapshot")).snapshot.split("\n"), (await run("snapshot", "--interactive")).snapshot.split("\n")];
  });

await workflow("shadow trees and frames", async () => {
  await open("/elements.html");
  await run("click", await refOf("button", "Shadow button"));
  await run("click", await refOf("button", "Press"));
  return (await run("snapshot")).snapshot.match(/StaticText.*/g);
});

await workflow("pointer and keys", async () => {
  await open("/pointer.html");
  const steps = ["click #button", "dblclick #double", "hover #menu", "click #menu-item", "type #keys Hi", "press Backspace", "scroll down 300", "click #far"];
  for (const step of steps) await run(...step.split(" "));
  return [await textOf(), (await run("get", "value", "#keys")).value];
});

await workflow("forms", async () => {
  await open("/form.html");
  await run("fill", await refOf("textbox", "Name"), "Roald");
  const steps = ["fill #port Tromsø", "fill #notes Calm", "fill #guests 3", "check #meals", "check #cabin", "select #ship maud", "select #extras bike car", "fill #editor Draft"];
  for (const step of steps) await run(...step.split(" "));
  const seen = [await textOf("#editor"), (await run("is", "checked", "#meals")).checked, (await run("is", "enabled", "#locked")).enabled];
  await run("click", "#submit");
  await titled("Submitted");
  return [...seen, await textOf()];
});

await workflow("waiting", async () => {
  await open("/dynamic.html");
  await run("click", "#start");
  for (const condition of [["#late"], ["--text", "ready"], ["--fn", "!document.getElementById('spinner')"], ["--load", "networkidle"]]) await run("wait", ...condition);
  return [await textOf("body"), await failure(run("wait", "--text", "Never", "--timeout", "200"))];
});

await workflow("a signed-in session", async () => {
  await open("/login.html");
  for (const step of ["fill #user roald", "fill #password secret", "press Enter"]) await run(...step.split(" "));
  await titled("Account");
  const state = join(scratch, "state.json");
  for (const step of [["state", "save", state], ["cookies", "clear"], ["storage", "local", "clear"]]) await run(...step);
  const { title } = await open("/account/orders");
  await run("state", "load", state);
  await open("/account/orders");
  return [title, await textOf("#user"), await textOf("#theme")];
});

await workflow("scripts and the console", async () => {
  await open("/scripts.html");
  for (const step of ["console --clear", "errors --clear", "click #log", "click #throw"]) await run(...step.split(" "));
  const value = await evaluate("Promise.resolve(fleet)");
  const [{ messages }, { errors }] = [await run("console"), await run("errors")];
  return [value, messages.map(({ type, text }) => [type, text]), errors.map(({ text }) => text.split("\n")[0]), await failure(evaluate("absent.member"))];
});

await workflow("dialogs", async () => {
  await open("/dialogs.html");
  await run("click", "#alert");
  const seen = [await textOf()];
  await run("click", "#prompt");
  await run("dialog", "accept", "Maud");
  return [...seen, await textOf()];
});

await workflow("files", async () => {
  await open("/dialogs.html");
  await run("upload", "#file", uploadFile);
  await run("wait", "--text", "Cargo manifest");
  await run("download", "#download", join(scratch, "report.csv"));
  return [await textOf(), readFileSync(join(scratch, "report.csv"), "utf8")];
});

await workflow("popups", async () => {
  await open("/dialogs.html");
  await run("click", "#popup");
  let popup;
  while (!popup) popup = (await tabs()).find(({ url }) => url.endsWith("/popup.html"));
  await run("tab", popup.tabId);
  await titled("Popup");
  await run("click", "#reply");
  await run("tab", "close");
  await run("wait", "--text", "from the popup");
  return textOf();
});

await workflow("requests", async () => {
  async function load() {
    await open("/network.html");
    await run("click", "#load");
    await run("wait", "--fn", "result.textContent !== ''");
    return [await textOf(), await textOf("#image-state")];
  }
  await run("network", "requests", "--clear");
  await run("set", "headers", JSON.stringify({ "X-Note": "ahoy" }));
  const plain = await load();
  const { requests } = await run("network", "requests", "--filter", "ships");
  await run("network", "route", "**/api/ships", "--body", "mocked");
  await run("network", "route", "**/flag.png", "--abort");
  const routed = await load();
  await run("network", "unroute");
  return [plain, requests.map(({ method, url, status }) => [method, url, status]), routed];
});

await workflow("screenshots", async () => {
  await open("/pointer.html");
  await run("set", "viewport", "400", "300");
  const path = join(scratch, "shot.png");
  const sizes = [];
  for (const flags of [[], ["--annotate"]]) sizes.push(await run("screenshot", path, ...flags).then(() => pngSize(readFileSync(path))));
  await run("screenshot", path, "--full");
  await run("pdf", join(scratch, "page.pdf"));
  return [sizes, pngSize(readFileSync(path))[1] > 3000, readFileSync(join(scratch, "page.pdf"), "latin1").slice(0, 5)];
});

await run("close");
process.exit();
