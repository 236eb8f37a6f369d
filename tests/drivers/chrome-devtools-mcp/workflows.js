// chrome-devtools-mcp's tools, called as a model would call them.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { pngSize, scratch, site, uploadFile, workflow, wsUrl } from "../workflow.js";

async function connect() {
  const client = new Client({ name: "skiff-tests", version: "1" });
  const args = ["node_modules/chrome-devtools-mcp/build/src/bin/chrome-devtools-mcp.js", "--wsEndpoint", wsUrl, "--no-performance-crux"];
  const env = { ...process.env, TMPDIR: scratch, CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1", CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  return client;
}

let client = await connect();

async function call(name, parameters = {}) {
  const { content, isError } = await client.callTool({ name, arguments: parameters });
  const text = content.map((part) => part.text ?? "").join("\n");
  if (isError) throw new Error(`${name}: ${text}`);
  return text;
}

const failure = (promise) => promise.then(() => "succeeded", () => "failed");
const open = (path) => call("navigate_page", { url: site + path });
const evaluate = async (source, args) => JSON.parse((await call("evaluate_script", { function: source, args })).match(/```json\n(.*)\n```/s)[1]);
const result = () => evaluate("() => document.getElementById('result').textContent");
const snapshot = async () => (await call("take_snapshot")).split("\n").filter((line) => line.includes("uid="));
const pages = async () => [...(await call("list_pages")).matchAll(/^(\d+): (.*)$/gm)].map(([, id, line]) => ({ pageId: Number(id), line }));

/** The uid of the nth snapshot line that holds `words`. */
async function uid(words, nth = 0) {
  const lines = await snapshot();
  const line = lines.filter((each) => each.includes(words))[nth];
  if (!line) throw new Error(`no ${words} in\n${lines.join("\n")}`);
  return line.match(/uid=(\S+)/)[1];
}

const click = async (words, nth) => call("click", { uid: await uid(words, nth) });
const fill = async (words, value) => call("fill", { uid: await uid(words), value });

await workflow("tabs, contexts and reconnecting", async () => {
  await call("new_page", { url: `${site}/index.html` });
  await client.close();
  client = await connect();
  await call("new_page", { url: `${site}/second.html`, isolatedContext: "apart" });
  const opened = await pages();
  await call("select_page", { pageId: opened.find(({ line }) => line.includes("about:blank")).pageId });
  for (const { pageId } of opened.filter(({ line }) => line.includes(site))) await call("close_page", { pageId });
  return [opened.map(({ line }) => line).sort(), (await pages()).length];
});

await workflow("navigation", async () => {
  const seen = [];
  const where = async () => seen.push(await evaluate("() => [location.href, document.title, sessionStorage.visits]"));
  await open("/index.html");
  await open("/redirect?to=/second.html").then(where);
  for (const type of ["reload", "back"]) await call("navigate_page", { type }).then(where);
  await click('button "Show map"').then(where);
  for (const path of ["/broken", "/slow?ms=200&body=Late"]) seen.push((await open(path)).split("\n")[0]);
  return seen;
});

for (const path of ["/index.html", "/login.html", "/elements.html", "/dialogs.html"])
  await workflow(`the snapshot of ${path}`, async () => {
    await open(path);
    return (await snapshot()).map((line) => line.replace(/uid=\S+ /, ""));
  });

await workflow("shadow trees and frames", async () => {
  await open("/elements.html");
  await click('button "Shadow button"');
  for (const nth of [0, 1]) await click('button "Press"', nth);
  await click('button "Swap the frame"');
  await call("wait_for", { text: ["second"] });
  return (await snapshot()).flatMap((line) => line.match(/StaticText.*/) ?? []);
});

await workflow("pointer and keys", async () => {
  await open("/pointer.html");
  await click('button "Press"');
  await call("click", { uid: await uid('button "Twice"'), dblClick: true });
  await click('textbox "Keys"');
  await call("type_text", { text: "Hi", submitKey: "Enter" });
  await call("press_key", { key: "Control+A" });
  await call("hover", { uid: await uid('StaticText "Menu') });
  await click('button "Item"');
  await click('button "Far down"');
  return result();
});

await workflow("forms", async () => {
  await open("/form.html");
  const values = { 'textbox "Name"': "Roald", 'textbox "Port"': "Tromsø", 'textbox "Notes"': "Calm", 'spinbutton "Guests"': "3", 'Date "Day"': "2031-05-17", 'combobox "Ship"': "Maud" };
  const elements = [];
  for (const [words, value] of Object.entries(values)) elements.push({ uid: await uid(words), value });
  await call("fill_form", { elements });
  await fill('textbox "Editor"', "Draft");
  const draft = await evaluate("() => editor.textContent");
  for (const words of ['checkbox "', 'Cabin"', 'button "Book"']) await click(words);
  await call("wait_for", { text: ["Submitted"] });
  return [draft, await result()];
});

await workflow("waiting", async () => {
  await open("/dynamic.html");
  await click('button "Start"');
  return [await failure(call("wait_for", { text: ["Arrived"] })), await failure(call("wait_for", { text: ["Never"], timeout: 200 }))];
});

await workflow("a signed-in session", async () => {
  await open("/login.html");
  await fill('textbox "User"', "roald");
  await fill('textbox "Password"', "secret");
  await click('button "Sign in"');
  await call("wait_for", { text: ["Orders"] });
  await click('link "Orders"');
  await call("wait_for", { text: ["dark"] });
  return evaluate("() => document.body.innerText");
});

await workflow("scripts and the console", async () => {
  await call("navigate_page", { url: `${site}/scripts.html`, initScript: "window.early = document.readyState" });
  for (const words of ['button "Log"', 'button "Throw"']) await click(words);
  const messages = (await call("list_console_messages")).match(/\[(log|warn|error)\].*/g);
  return [messages, await evaluate("() => [early, fleet]"), await evaluate("(element) => element.id", [await uid('button "Call"')]), await failure(evaluate("() => absent.member"))];
});

await workflow("dialogs", async () => {
  await open("/dialogs.html");
  // The click is not answered while the dialog is open.
  await failure(click('button "Prompt"'));
  await call("handle_dialog", { action: "accept", promptText: "Maud" });
  return result();
});

await workflow("popups and uploads", async () => {
  await open("/dialogs.html");
  await call("upload_file", { uid: await uid('button "File"'), filePath: uploadFile });
  await call("wait_for", { text: ["Cargo manifest"] });
  const uploaded = await result();
  await click('button "Popup"');
  let popup;
  while (!popup) popup = (await pages()).find(({ line }) => line.includes("popup.html"));
  await call("select_page", { pageId: popup.pageId });
  await click('button "Reply"');
  await call("select_page", { pageId: (await pages()).find(({ line }) => line.includes("dialogs.html")).pageId });
  await call("close_page", { pageId: popup.pageId });
  return [uploaded, await result()];
});

await workflow("requests", async () => {
  await call("emulate", { extraHttpHeaders: JSON.stringify({ "X-Note": "ahoy" }) });
  await open("/network.html");
  await click('button "Load"');
  await call("wait_for", { text: ["Fram"] });
  const listed = [...(await call("list_network_requests")).matchAll(/reqid=(\d+) (.*)/g)].filter(([line]) => line.includes(site));
  const details = await call("get_network_request", { reqid: Number(listed.at(-1)[1]) });
  return [listed.map((match) => match[2]), details.match(/Response Body\n(.*)/)[1]];
});

await workflow("emulation and screenshots", async () => {
  await open("/index.html");
  await call("emulate", { viewport: "400x300x1", colorScheme: "dark", userAgent: "Lookout" });
  const filePath = join(scratch, "shot.png");
  await call("take_screenshot", { filePath });
  const whole = pngSize(readFileSync(filePath));
  await call("take_screenshot", { filePath, uid: await uid('heading "Harbour"') });
  return [whole, pngSize(readFileSync(filePath))[0], await evaluate("() => [navigator.userAgent, matchMedia('(prefers-color-scheme: dark)').matches]")];
});

await client.close();
process.exit();
