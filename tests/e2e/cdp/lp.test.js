// The LP domain through `skiff serve`.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { PNG } from "pngjs";

import { CdpSocket } from "../../support/cdp_socket.js";
import { startServe } from "../../support/serve.js";
import { runSkiff } from "../../support/skiff.js";

let skiff, socket;
before(async () => {
  skiff = await startServe({ args: ["--viewport", "300x200"] });
  socket = await CdpSocket.connect(skiff.wsUrl);
});
after(() => (socket.close(), skiff.close()));

async function open(markup) {
  const { targetId } = await socket.call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await socket.call("Target.attachToTarget", { targetId, flatten: true });
  const call = (method, params) => socket.call(method, params, sessionId);
  await call("Page.navigate", { url: `data:text/html,${encodeURIComponent(`<!doctype html><script>log = []</script>${markup}`)}` });
  await call("LP.wait", { state: "load", timeout: 30_000 });
  const { root } = await call("DOM.getDocument");
  return {
    call,
    find: (selector) => call("DOM.querySelector", { nodeId: root.nodeId, selector }),
    evaluate: async (expression) => (await call("Runtime.evaluate", { expression, returnByValue: true })).result.value,
    async assertFails(method, params, message) {
      const { error } = await socket.send(method, params, sessionId);
      assert.deepEqual([error?.code, error?.message], [-31998, message], `${method} ${JSON.stringify(params)}`);
    },
  };
}

test("version needs no page", async () => {
  const { version } = await socket.call("LP.version");
  assert.equal((await runSkiff(["version"])).stdout.trim().split(" ").at(-1), version);
  assert.deepEqual(await (await open("")).call("LP.version"), { version });
});

test("readers take the DOM domain's ids, and name their failures", async () => {
  const page = await open("<h1>Port</h1><p>Calm <b>sea</b></p>");
  assert.equal((await page.call("LP.getMarkdown", await page.find("p"))).markdown.trim(), "Calm **sea**");
  assert.deepEqual(await page.call("LP.dump", { format: "html", selector: "b" }), { format: "html", content: "<b>sea</b>" });
  await page.assertFails("LP.dump", { format: "gif" }, "InvalidParams");
  await page.assertFails("LP.dump", { format: "html", selector: "table" }, "InvalidParam");
  await page.assertFails("LP.getNodeDetails", { backendNodeId: 9999 }, "InvalidNodeId");
});

test("dump draws the page or a node, less what is stripped", async () => {
  const page = await open(`<body style="margin: 0"><svg style="display: block; background: red" width=40 height=30></svg>
    <div style="width: 20px; height: 3000px; background: blue"></div><p hidden>`);
  async function picture(params) {
    const { width, height, data } = PNG.sync.read(Buffer.from((await page.call("LP.dump", { format: "png", ...params })).content, "base64"));
    return [width, height, [...data.subarray(0, 3)]];
  }
  const markup = await page.evaluate("document.body.outerHTML");
  assert.deepEqual(await picture({ strip: { ui: true } }), [300, 3000, [0, 0, 255]]);
  assert.equal(await page.evaluate("document.body.outerHTML"), markup);
  assert.deepEqual(await picture(), [300, 3030, [255, 0, 0]]);
  assert.deepEqual(await picture({ selector: "svg" }), [40, 30, [255, 0, 0]]);
  const pdf = async (params) => Buffer.from((await page.call("LP.dump", { format: "pdf", ...params })).content, "base64").toString("latin1");
  assert.match(await pdf(), /^%PDF-/);
  assert.ok((await pdf({ selector: "svg" })).length < (await pdf()).length);
  await page.assertFails("LP.dump", { format: "png", maxBytes: 10 }, "InvalidParams");
  await page.assertFails("LP.dump", { format: "png", selector: "p" }, "InvalidParam");
  await page.assertFails("LP.dump", { format: "pdf", backendNodeId: 9999 }, "InvalidNodeId");
});

test("clickNode clicks the node that it names", async () => {
  const page = await open(`<body onmousedown="log.push('down')" onclick="log.push(event.target.id, event.isTrusted)"><div style="height: 900px"></div>
    <input id=box type=checkbox><button id=unseen hidden></button><button id=off disabled></button>`);
  for (const selector of ["#box", "#unseen"]) assert.deepEqual(await page.call("LP.clickNode", await page.find(selector)), {});
  assert.deepEqual(await page.evaluate("[log, box.checked, document.activeElement.id]"), [["down", "box", true, "unseen", true], true, "box"]);
  await page.assertFails("LP.clickNode", await page.find("#off"), "InvalidParam");
  await page.assertFails("LP.clickNode", {}, "InvalidParam");
  await page.assertFails("LP.clickNode", { backendNodeId: 9999 }, "InvalidNodeId");
});

test("fillNode replaces what a field holds", async () => {
  const page = await open(`<body oninput="log.push('input')" onchange="log.push('change')"><input id=port value=Old><textarea id=note>Old</textarea><input id=day
    type=date><input id=crew type=number><select id=ship><option>Fram<option value=m>Maud</select><p id=draft contenteditable>Old</p><input id=fixed readonly><hr>`);
  const values = { port: "Tromsø", note: "", day: "2031-05-17", crew: "12", ship: "Maud" };
  for (const [id, text] of Object.entries(values)) await page.call("LP.fillNode", { ...(await page.find(`#${id}`)), text });
  assert.deepEqual(await page.evaluate("log"), Object.keys(values).flatMap(() => ["input", "change"]));
  await page.call("LP.fillNode", { ...(await page.find("#draft")), text: "<b>" });
  for (const selector of ["#day", "#crew", "#ship", "#fixed", "hr"]) await page.assertFails("LP.fillNode", { ...(await page.find(selector)), text: "never" }, "InvalidParam");
  await page.assertFails("LP.fillNode", await page.find("#port"), "InvalidParams");
  assert.deepEqual(await page.evaluate("[...[port, note, day, crew, ship].map((field) => field.value), draft.textContent]"), ["Tromsø", "", "2031-05-17", "12", "m", "<b>"]);
});

test("scrollNode moves the window or the nearest scroller", async () => {
  const page = await open(`<body style="margin: 0; width: 900px; height: 900px"><div id=pane style="overflow: auto; height: 50px"><p style="margin: 0; height: 80px"></div>`);
  assert.deepEqual(await page.call("LP.scrollNode", { x: 20, y: 100 }), { x: 20, y: 100 });
  assert.deepEqual(await page.call("LP.scrollNode", { y: 5000 }), { x: 20, y: 700 });
  assert.deepEqual(await page.call("LP.scrollNode", { ...(await page.find("p")), y: 99 }), { x: 0, y: 30, backendNodeId: (await page.find("#pane")).nodeId });
  assert.deepEqual(await page.evaluate("[scrollY, pane.scrollTop]"), [700, 30]);
  await page.assertFails("LP.scrollNode", { y: "far" }, "InvalidParams");
  await page.assertFails("LP.scrollNode", { nodeId: 9999 }, "InvalidNodeId");
});

test("waitForSelector waits without blocking", async () => {
  const page = await open("");
  const found = page.call("LP.waitForSelector", { selector: "hr" });
  await page.evaluate("setTimeout(() => document.body.append(document.createElement('hr')))");
  assert.deepEqual(await page.call("DOM.getOuterHTML", await found), { outerHTML: "<hr>" });
  await page.assertFails("LP.waitForSelector", { selector: "table", timeout: 20 }, "InternalError");
  for (const params of [{}, { selector: "::" }]) await page.assertFails("LP.waitForSelector", params, "InvalidParams");
});

test("breakpoints and Autofill refuse plainly", async () => {
  const page = await open("<input>");
  const { nodeId } = await page.find("input");
  const breakpoints = { DOM: { nodeId, type: "node-removed" }, EventListener: { eventName: "click" }, XHR: { url: "" } };
  for (const [kind, params] of Object.entries(breakpoints))
    for (const verb of ["set", "remove"]) await assert.rejects(page.call(`DOMDebugger.${verb}${kind}Breakpoint`, params), /-32000.*Breakpoints are not supported/);
  await assert.rejects(page.call("Autofill.trigger", { fieldId: nodeId }), /-32000.*Autofill is not supported/);
});
