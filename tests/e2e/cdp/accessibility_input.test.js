// The Accessibility and Input domains, against Chromium's.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { differential } from "../../support/differential.js";
import { objectOf } from "../../support/nodes.js";

const compare = differential();

// The light engine has no nodes for the lines of a text.
const isTold = (node) => !node.ignored && node.role.value !== "InlineTextBox";

function lineOf({ role, name, value, description, properties }) {
  const states = properties.map((each) => `${each.name}=${each.value.value ?? each.value.relatedNodes.map((related) => related.text?.trim())}:${each.value.type}`);
  return [role.value, role.type, JSON.stringify([name.value, value?.value, description?.value]), ...states].join(" ");
}

const lines = ({ nodes }) => nodes.filter(isTold).map(lineOf);

/** The tree as a client shows it: indented, with the children of ignored nodes in their place. */
function outline({ nodes }) {
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const below = (node, depth) => node.childIds.flatMap((id) => from(byId.get(id), depth));
  const from = (node, depth) => (isTold(node) ? [" ".repeat(depth) + lineOf(node), ...below(node, depth + 1)] : below(node, depth));
  return from(nodes[0], 0);
}

const pages = {
  text: `<title>Log</title><h2>Head <span>line</span></h2><div><div><p>Text  <a href=/x title=tip>link</a><br><b>bold</b> <em>stressed</em></p></div></div>
    <div id=named>Named</div><div>Plain</div><span>Bare</span><ul><li>One<ol><li>Two<li>Three</ol></ul><pre>a  b</pre><abbr>ab</abbr><code>co</code><hr>
    <img alt=Boat><img alt=""><figure><figcaption>Caption</figure><dl><dt>Term<dd>Meaning</dl><main><nav aria-label=Ways>Go</nav></main>
    <section><header>Top</header></section><footer>End</footer><iframe title=Inner srcdoc="<p>Inside"></iframe><div onclick="">Press</div>
    <style>#step { counter-reset: step 7 } #step::before { content: counter(step) } #step::after { content: "done" }</style><p id=step>Step</p>`,
  tables: `<table><caption>Tides<thead><tr><th>Port<tbody><tr><td>Oslo</table><table><tr><td>Layout</table><table role=presentation><tr><td>None</table>`,
  controls: `<label>Name <input value=Ada required></label><label for=agree>Agree</label><input id=agree type=checkbox checked><label><input type=radio>Sea</label
    ><input type=password value=abc aria-describedby=hint autofocus><p id=hint>Hint</p><input type=range><input type=submit disabled><input type=file
    ><input type=search placeholder=Find><input type=email value=no readonly><textarea>Note</textarea><select aria-label=Port><option>Oslo<optgroup label=South
    ><option selected>Kiel</select><button aria-pressed=true aria-haspopup=menu aria-expanded=false aria-controls=hint>Open <img alt=menu></button
    ><fieldset><legend>Crew</legend></fieldset><div contenteditable>Draft</div><progress value=.5></progress><output>Sum</output>
    <details><summary>More</summary>Closed</details><details open><summary>Less</summary><p>Open</p></details><p><button>A</button> <button>B</button> <a href=/>c</a>`,
  aria: `<div role=alert>Alarm</div><div role=tablist><div role=tab aria-selected=true tabindex=0>One</div></div><div role=switch aria-checked=true aria-labelledby=word></div>
    <p id=word>Power</p><div role=heading aria-level=4>Deep</div><div role=slider aria-valuenow=3 aria-valuemax=9 aria-label=Speed></div>
    <div role=list aria-owns=owned></div><p>Between</p><div role=listitem id=owned>Owned</div><div role=button aria-disabled=true>Off</div><div role=none>Bare</div>`,
  "hidden content": `<div hidden><p>A</div><div aria-hidden=true><button>B</button></div><p style="visibility: hidden">C <b style="visibility: visible">D</b></p>
    <div inert><button>E</button></div><div><template shadowrootmode=closed><button><slot></slot></button></template>Slotted</div>`,
  "a modal dialog": `<button>Behind</button><main><dialog id=ask aria-label=Ask><button>Yes</button></dialog></main><script>ask.showModal()</script>`,
};

for (const [name, markup] of Object.entries(pages))
  compare(`Accessibility.getFullAXTree of ${name}`, async (page) => {
    await page.setUp("Emulation.setFocusEmulationEnabled", { enabled: true });
    await page.open(markup);
    await page.evaluate("document.querySelector('[autofocus]')?.focus()");
    await page.call("Accessibility.getFullAXTree", {}, { show: outline });
  });

compare("Accessibility gives parts of the tree", async (page) => {
  await page.setUp("Emulation.setFocusEmulationEnabled", { enabled: true });
  await page.open(`<main><p id=text>Text <b id=bare><a href=/>Go</a></b></p><p hidden id=gone>x</p><button id=go>Go</button></main><iframe srcdoc="<button>In"></iframe>`);
  await page.call("Accessibility.getRootAXNode");
  await page.call("Accessibility.enable");
  const { node } = await page.call("Accessibility.getRootAXNode", {}, { show: ({ node }) => [lineOf(node), { frameId: node.frameId }] });
  for (const id of [node.nodeId, "9999"]) await page.call("Accessibility.getChildAXNodes", { id }, { show: lines });
  const { frameTree } = await page.setUp("Page.getFrameTree");
  for (const params of [{ depth: 1 }, { depth: 2 }, {}, { frameId: frameTree.childFrames[0].frame.id }, { frameId: "none" }])
    await page.call("Accessibility.getFullAXTree", params, { show: lines });
  for (const fetchRelatives of [false, true]) await page.call("Accessibility.getPartialAXTree", { ...(await objectOf(page, "text")), fetchRelatives }, { show: lines });
  await page.call("Accessibility.getPartialAXTree", await objectOf(page, "gone"), { show: ({ nodes }) => nodes[0].ignoredReasons });
  await page.call("Accessibility.getPartialAXTree");
  for (const query of [{ accessibleName: "Go" }, { role: "link" }, { role: "button", accessibleName: "In" }])
    for (const root of ["document", "bare"]) await page.call("Accessibility.queryAXTree", { ...(await objectOf(page, root)), ...query }, { show: lines });
  const { nodes } = await page.setUp("Accessibility.queryAXTree", { ...(await objectOf(page, "document")), role: "button" });
  await page.call("DOM.getOuterHTML", { backendNodeId: nodes[0].backendDOMNodeId });
  await page.call("Accessibility.disable");
  await page.call("Accessibility.getChildAXNodes", { id: node.nodeId });
});

/** Opens a page whose #pad logs these events. Gives a function that sends input and transcribes what was logged. */
async function openPad(page, types, fields, markup = "<button id=pad style='width: 200px; height: 200px'></button>") {
  await page.open(`<body style="margin: 0; height: 4000px">${markup}<script>log = [];
    for (const type of "${types}".split(" ")) pad.addEventListener(type, (event) => log.push([type, event.isTrusted, ${fields}].join()))</script>`);
  return async (method, params, last) => {
    await page.call(`Input.${method}`, params);
    // Chromium may reply before the page has had the event.
    if (last) await page.evaluate(`new Promise(function check(resolve) { log.some((line) => line.startsWith("${last},")) ? resolve() : setTimeout(check, 5, resolve); })`);
    await page.effect("log.splice(0)");
  };
}

const scrolledTo = (y) => `new Promise(function check(resolve) { scrollY >= ${y} ? resolve(scrollY) : setTimeout(check, 5, resolve); })`;

compare("Input.dispatchMouseEvent", async (page) => {
  const types = "pointerover pointerdown pointerup mouseover mousemove mousedown mouseup click dblclick auxclick focus";
  const send = await openPad(page, types, "event.clientX, event.button, event.buttons, event.detail, event.shiftKey, event.pointerType");
  const at = { x: 50, y: 60 };
  await send("dispatchMouseEvent", { type: "mouseMoved", ...at });
  for (const press of [{ button: "left", clickCount: 1, modifiers: 8 }, { button: "left", clickCount: 2 }])
    for (const type of ["mousePressed", "mouseReleased"]) await send("dispatchMouseEvent", { type, ...at, ...press });
  for (const bad of [{ type: "mouseThrown" }, { type: "mouseWheel" }, { type: "mousePressed", button: "top" }]) await send("dispatchMouseEvent", { ...at, ...bad });
  await page.call("Input.dispatchMouseEvent", { type: "mouseWheel", ...at, deltaX: 0, deltaY: 120 });
  await page.effect(scrolledTo(120));
});

compare("Input.dispatchKeyEvent and insertText", async (page) => {
  const send = await openPad(page, "keydown keypress keyup beforeinput input", "event.key, event.keyCode, event.inputType, event.data, pad.value", "<input id=pad><input id=next>");
  await page.evaluate("pad.focus()");
  const letter = { key: "a", code: "KeyA", windowsVirtualKeyCode: 65 };
  for (const type of ["keyDown", "keyUp", "rawKeyDown"]) await send("dispatchKeyEvent", { type, ...letter, text: type === "keyDown" ? "a" : undefined });
  await send("dispatchKeyEvent", { type: "char", key: "b", text: "b" });
  await send("insertText", { text: "søk" });
  for (const key of ["\b", "\t", "\r", "\x1b", "\x7f"]) await send("dispatchKeyEvent", { type: "keyUp", key });
  await send("dispatchKeyEvent", { type: "keyDown", windowsVirtualKeyCode: 8 });
  await send("dispatchKeyEvent", { type: "keyDown", commands: ["selectAll"] });
  await send("insertText", { text: "over" });
  for (const bad of [{ type: "keyHeld" }, { type: "char", text: "too long" }]) await send("dispatchKeyEvent", bad);
  await send("dispatchKeyEvent", { type: "keyDown", key: "Tab", windowsVirtualKeyCode: 9 });
  await page.effect("document.activeElement.id");
});

compare("Input.setIgnoreInputEvents", async (page) => {
  const send = await openPad(page, "mousedown keydown", "");
  await page.evaluate("pad.focus()");
  for (const ignore of [true, false]) {
    await send("setIgnoreInputEvents", { ignore });
    await send("dispatchMouseEvent", { type: "mousePressed", x: 9, y: 9, button: "left" });
    await send("dispatchKeyEvent", { type: "keyDown", key: "a" });
  }
});

const touchTypes = "pointerover pointerdown gotpointercapture pointerup pointercancel pointerleave touchstart touchmove touchend touchcancel mousedown mouseup click";
const touchFields = "event.pointerType, event.isPrimary, event.touches?.length, event.changedTouches?.[0].identifier, event.changedTouches?.[0].clientY";

compare("Input.dispatchTouchEvent taps", async (page) => {
  const send = await openPad(page, touchTypes, touchFields);
  const touch = (type, touchPoints, last) => send("dispatchTouchEvent", { type, touchPoints }, last);
  for (const type of ["touchEnd", "touchStart", "touchHeld"]) await touch(type, []);
  await touch("touchStart", [{ x: 50, y: 50, id: 4 }], "touchstart");
  await touch("touchEnd", [], "click");
});

compare("Input.dispatchTouchEvent with two fingers", async (page) => {
  const send = await openPad(page, touchTypes, touchFields);
  const touch = (type, touchPoints, last) => send("dispatchTouchEvent", { type, touchPoints }, last);
  await touch("touchStart", [{ x: 50, y: 50 }], "touchstart");
  await touch("touchStart", [{ x: 50, y: 50 }, { x: 90, y: 70 }], "touchstart");
  await touch("touchEnd", [{ x: 90, y: 70, id: 1 }], "touchend");
  await touch("touchCancel", [{ x: 1, y: 1 }]);
  await touch("touchCancel", [], "touchcancel");
});

compare("Input.dispatchTouchEvent pans", async (page) => {
  const send = await openPad(page, "touchstart touchmove pointercancel", "");
  await send("dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 50, y: 150 }] }, "touchstart");
  await send("dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 50, y: 100 }] }, "pointercancel");
  await page.effect(scrolledTo(35));
});

compare("Input.synthesizeScrollGesture", async (page) => {
  await openPad(page, "wheel", "");
  await page.call("Input.synthesizeScrollGesture", { x: 50, y: 50, yDistance: -40, repeatCount: 1, repeatDelayMs: 0, speed: 4000 });
  await page.effect(scrolledTo(80));
  await page.effect("log.length > 0");
  for (const bad of [{ x: -50 }, { gestureSourceType: "foot" }]) await page.call("Input.synthesizeScrollGesture", { x: 50, y: 50, ...bad }, {});
});

const dropZone = `<div id=pad style="height: 100px" ondragenter="return false" ondragover="return false" ondrop="dropped = [...event.dataTransfer.files]; return false"></div>
  <div id=crate draggable=true style="height: 100px" ondragstart="event.dataTransfer.setData('text/plain', 'Rope')" ondragend="log.push('dragend,')"></div>`;
const dragFields = "event.dataTransfer.types, event.dataTransfer.getData('text/plain'), event.dataTransfer.files.length";

compare("Input.dispatchDragEvent brings files in", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "skiff-test-"));
  try {
    writeFileSync(join(folder, "cargo.txt"), "Rope");
    const send = await openPad(page, "dragenter dragover drop", dragFields, dropZone);
    const data = { items: [], files: [join(folder, "cargo.txt")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) await send("dispatchDragEvent", { type, x: 9, y: 9, data }, type.toLowerCase());
    await page.effect("dropped[0].text().then((text) => [dropped[0].name, text])");
    await send("dispatchDragEvent", { type: "dragAway", x: 9, y: 9, data });
  } finally {
    rmSync(folder, { recursive: true });
  }
});

async function pullCrate(page) {
  await page.setUp("Input.dispatchMouseEvent", { type: "mousePressed", x: 20, y: 150, button: "left", clickCount: 1 });
  await page.setUp("Input.dispatchMouseEvent", { type: "mouseMoved", x: 20, y: 180, button: "left" });
}

compare("Input.setInterceptDrags", async (page) => {
  const send = await openPad(page, "dragenter drop", dragFields, dropZone);
  await page.call("Input.setInterceptDrags", { enabled: true });
  const [{ data }] = await Promise.all([page.next("Input.dragIntercepted"), pullCrate(page)]);
  page.note(data.items);
  await send("dispatchDragEvent", { type: "dragEnter", x: 9, y: 9, data }, "dragenter");
  await send("dispatchDragEvent", { type: "drop", x: 9, y: 9, data }, "dragend");
});

compare("Input.cancelDragging", async (page) => {
  const send = await openPad(page, "dragover drop", dragFields, dropZone);
  await pullCrate(page);
  // Chromium ignores a cancel that comes before its drag is under way.
  while (!(await page.evaluate("log.length"))) await page.setUp("Input.dispatchMouseEvent", { type: "mouseMoved", x: 20, y: 50, button: "left" });
  await page.evaluate("pad.addEventListener('dragover', () => log.pop()), log.length = 0");
  await send("cancelDragging", {}, "dragend");
});
