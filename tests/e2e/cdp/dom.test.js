// The DOM, CSS, DOMSnapshot, DOMDebugger and Overlay domains, against Chromium's.
import { writeFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { PNG } from "pngjs";

import { differential } from "../../support/differential.js";
import { objectOf, openAndFind } from "../../support/nodes.js";

const compare = differential();
const mirrorEvents = `documentUpdated setChildNodes childNodeInserted childNodeRemoved childNodeCountUpdated attributeModified
  attributeRemoved characterDataModified shadowRootPushed`.split(/\s+/);
const nested = `<div id=outer><p>One</p> <p id=two class=kit>Two <b>bold</b></p><!--one--></div><template><i>Held</i></template>
  <div id=host><template shadowrootmode=open><slot></slot><u>Shade</u></template><s>Light</s></div><svg><g/></svg><iframe srcdoc="<p>Two"></iframe>`;

function watchMirror(page) {
  for (const event of mirrorEvents) page.watch(`DOM.${event}`);
}

compare("DOM describes documents and nodes", async (page) => {
  await page.open(nested);
  await page.call("DOM.describeNode", await objectOf(page, "two"));
  await page.call("DOM.describeNode", { ...(await objectOf(page, "outer")), depth: 1 });
  await page.call("DOM.describeNode", { ...(await objectOf(page, "host")), depth: -1, pierce: true });
  await page.call("DOM.describeNode", await objectOf(page, "host"));
  await page.call("DOM.describeNode", await objectOf(page, "two.attributes[0]"));
  await page.call("DOM.describeNode", await objectOf(page, "document.querySelector('iframe')"));
  await page.call("DOM.getOuterHTML", await objectOf(page, "document"));
  await page.call("DOM.getOuterHTML", { ...(await objectOf(page, "host")), includeShadowDOM: true });
  await page.call("DOM.getDocument", { depth: -1, pierce: true });
});

for (const params of [{}, { depth: 0 }, { depth: -1 }])
  compare(`DOM.getDocument ${JSON.stringify(params)}`, async (page) => {
    await page.open(nested);
    await page.call("DOM.getDocument", params);
  });

compare("DOM.getFlattenedDocument", async (page) => {
  await page.open("<p>One</p> <p>Two <b>bold</b>");
  await page.call("DOM.getFlattenedDocument");
  await page.call("DOM.enable", { includeWhitespace: "all" });
  await page.call("DOM.getFlattenedDocument", { depth: -1 });
});

compare("DOM sends the way to each node that it names", async (page) => {
  await page.open(nested);
  const bold = await objectOf(page, "two.lastChild");
  const { node } = await page.setUp("DOM.describeNode", await objectOf(page, "host.shadowRoot.lastChild"));
  await page.call("DOM.requestNode", bold);
  await page.call("DOM.pushNodesByBackendIdsToFrontend", { backendNodeIds: [node.backendNodeId] });
  watchMirror(page);
  const { root } = await page.call("DOM.getDocument");
  const { nodeId } = await page.call("DOM.querySelector", { nodeId: root.nodeId, selector: "#outer" });
  await page.call("DOM.querySelector", { nodeId, selector: "table" });
  await page.call("DOM.querySelectorAll", { nodeId, selector: "p" });
  await page.call("DOM.getAttributes", { nodeId });
  await page.call("DOM.requestNode", bold);
  await page.call("DOM.pushNodesByBackendIdsToFrontend", { backendNodeIds: [node.backendNodeId, 9999] });
  await page.call("DOM.requestNode", await objectOf(page, "frames[0].document.body.firstChild"));
  const loose = await page.call("DOM.requestNode", await objectOf(page, "new Range().createContextualFragment('<a><b><i>x').firstChild.cloneNode(true)"));
  await page.call("DOM.requestChildNodes", { ...loose, depth: -1 });
  await page.call("DOM.requestChildNodes", loose);
  const { frameTree } = await page.setUp("Page.getFrameTree");
  await page.call("DOM.getFrameOwner", { frameId: frameTree.childFrames[0].frame.id });
  const { object } = await page.call("DOM.resolveNode", { nodeId }, { show: ({ object }) => [object.subtype, object.description] });
  await page.call("Runtime.callFunctionOn", { objectId: object.objectId, functionDeclaration: "function () { return this.id; }" });
});

compare("DOM reports changes to what the client has", async (page) => {
  const find = await openAndFind(page, "<div id=outer><p id=two>Two <b>bold</b></p></div><div id=far><i></i><i></i></div>");
  const two = await find("#two");
  await page.setUp("DOM.requestChildNodes", two);
  watchMirror(page);
  const changes = `two.title = "a"; two.title = "a"; two.removeAttribute("title"); two.firstChild.data = "New"; two.append(" ")
    ; two.lastChild.data = "Seen"; two.lastChild.data = " "; two.innerHTML = "<i>a</i><i><b></b></i>"; two.firstChild.textContent = "b"
    ; far.firstChild.title = "unsent"; far.append("x"); far.firstChild.remove(); two.attachShadow({ mode: "closed" }).innerHTML = "<br>"; two.remove()`;
  for (const change of changes.split(";")) await page.effect(`void (${change})`);
  await page.call("DOM.getAttributes", two);
  await page.call("DOM.disable");
  await page.effect("outer.title = 'unheard'");
});

compare("DOM.documentUpdated comes at the commit and when parsing ends", async (page) => {
  const find = await openAndFind(page, "<p>Old");
  const old = await find("p");
  page.watch("DOM.documentUpdated");
  for (const event of ["frameNavigated", "domContentEventFired", "loadEventFired"]) page.watch(`Page.${event}`, () => ({}));
  await page.open("<p>New");
  await page.call("DOM.getAttributes", old);
});

compare("a frame's element comes again with each document", async (page) => {
  const find = await openAndFind(page, "<p></p><iframe id=inner srcdoc='<p>Old'></iframe>");
  await find("iframe");
  page.watch("DOM.childNodeRemoved", () => ({}));
  page.watch("DOM.childNodeInserted", ({ node }) => [node.nodeName, node.contentDocument.documentURL]);
  await page.evaluate("new Promise((resolve) => Object.assign(inner, { onload: () => resolve(), srcdoc: '<b>New' }))");
  const { nodeId } = await page.setUp("DOM.requestNode", await objectOf(page, "frames[0].document.body"));
  await page.call("DOM.getOuterHTML", { nodeId });
});

compare("DOM searches by selector, text and XPath", async (page) => {
  await page.call("DOM.performSearch", { query: "p" });
  await openAndFind(page, `${nested}<span title="a b">q</span>`);
  let searchId;
  for (const query of ["#outer > p", "u", "<b>", "one", "ki", '"kit"', '"ki', "a b", "//p", "//b/text()", "//@title", "nothing"]) {
    const search = await page.call("DOM.performSearch", { query }, { show: ({ resultCount }) => [query, resultCount] });
    if (search.resultCount === 0) continue;
    ({ searchId } = search);
    const { nodeIds } = await page.setUp("DOM.getSearchResults", { searchId, fromIndex: 0, toIndex: search.resultCount });
    for (const nodeId of nodeIds) await page.call("DOM.getOuterHTML", { nodeId });
  }
  await page.call("DOM.getSearchResults", { searchId, fromIndex: 0, toIndex: 9 });
  await page.call("DOM.discardSearchResults", { searchId });
  await page.call("DOM.getSearchResults", { searchId, fromIndex: 0, toIndex: 1 });
});

compare("DOM names what is wrong with a node", async (page) => {
  await page.call("DOM.disable");
  const find = await openAndFind(page, "<p>Text</p><input>");
  const subjects = [{}, { nodeId: 9999 }, { backendNodeId: 9999 }, await objectOf(page, "({})")];
  const unrendered = [await objectOf(page, "document.head"), await objectOf(page, "document.createElement('p')")];
  for (const method of ["describeNode", "getOuterHTML"]) for (const subject of subjects) await page.call(`DOM.${method}`, subject);
  for (const method of ["focus", "getBoxModel", "getContentQuads", "scrollIntoViewIfNeeded"])
    for (const subject of [...subjects, ...unrendered]) await page.call(`DOM.${method}`, subject);
  for (const subject of subjects.slice(0, 3)) await page.call("DOM.resolveNode", subject);
  await page.call("DOM.focus", await objectOf(page, "document"));
  await page.call("DOM.querySelector", { ...(await find("p")), selector: "::" });
  await page.call("DOM.querySelectorAll", { nodeId: 9999, selector: "p" });
  await page.call("DOM.requestChildNodes", { ...(await find("p")), depth: 0 });
  await page.call("DOM.setFileInputFiles", { ...(await find("input")), files: [] });
  for (const frameId of ["none", page.targetId]) await page.call("DOM.getFrameOwner", { frameId });
  await page.call("DOM.getNodeForLocation", { x: -5, y: -5 });
});

compare("DOM measures, scrolls to, finds and focuses elements", async (page) => {
  const find = await openAndFind(
    page,
    `<div id=box tabindex=0 style="margin: 5px; border: 3px solid; padding: 7px; width: 50px; height: 20px; transform: scale(2)"></div>
    <div id=lent style="display: contents"><div style="width: 9px; height: 9px"></div></div>
    <svg width=50 height=50 style="display: block"><rect x=5 y=6 width=10 height=12 /></svg>
    <iframe style="display: block" srcdoc="<div style='width: 30px; height: 30px'>"></iframe>
    <div style="height: 4000px"></div><div id=far style="height: 10px"></div><div style="height: 4000px"></div>`,
  );
  const inner = await objectOf(page, "frames[0].document.body.firstChild");
  for (const subject of [await find("#box"), await find("rect"), inner]) {
    await page.call("DOM.getBoxModel", subject, { show: ({ model }) => (subject.nodeId && model.width === 10 ? model.border : model) });
    await page.call("DOM.getContentQuads", subject);
  }
  await page.call("DOM.getContentQuads", await find("#lent"));
  for (const point of [{ x: 20, y: 20 }, { x: 25, y: 130 }]) await page.call("DOM.getNodeForLocation", point);
  await page.call("DOM.focus", await find("#box"));
  await page.effect("document.activeElement.id");
  await page.call("DOM.scrollIntoViewIfNeeded", await find("#far"));
  await page.effect("Math.abs(far.getBoundingClientRect().top + 5 - innerHeight / 2) < 1");
  await page.call("DOM.scrollIntoViewIfNeeded", await find("#lent"));
  await page.effect("scrollY");
});

compare("DOM.setFileInputFiles", async (page) => {
  const folder = mkdtempSync(join(tmpdir(), "skiff-test-"));
  try {
    writeFileSync(join(folder, "cargo.txt"), "Rope");
    const find = await openAndFind(page, "<input id=field type=file oninput=heard.push(event.type) onchange=heard.push(event.type)><script>heard = []</script>");
    await page.call("DOM.setFileInputFiles", { ...(await find("input")), files: [join(folder, "cargo.txt")] });
    await page.effect("field.files[0].text().then((text) => [heard, field.files[0].name, field.files[0].type, text])");
  } finally {
    rmSync(folder, { recursive: true });
  }
});

compare("DOM edits attributes and text", async (page) => {
  const find = await openAndFind(page, "<p class=old>Text</p><span title=a>Old</span>");
  const [paragraph, span] = [await find("p"), await find("span")];
  const text = await page.setUp("DOM.requestNode", await objectOf(page, "document.body.firstChild.firstChild"));
  watchMirror(page);
  for (const name of ["lang", "a b"]) await page.call("DOM.setAttributeValue", { ...paragraph, name, value: "en" });
  await page.call("DOM.setAttributesAsText", { ...paragraph, text: "x=1 y='2 3'", name: "class" });
  await page.call("DOM.setAttributesAsText", { ...paragraph, text: "", name: "x" });
  await page.call("DOM.removeAttribute", { ...paragraph, name: "lang" });
  for (const subject of [text, paragraph]) await page.call("DOM.setNodeValue", { ...subject, value: "<b>" });
  await page.call("DOM.setOuterHTML", { ...span, outerHTML: "<span title=z>New</span>" });
  await page.call("DOM.setOuterHTML", { ...span, outerHTML: "<i>a</i><u></u>" });
  await page.effect("document.body.innerHTML");
  await page.call("DOM.removeNode", paragraph);
  await page.call("DOM.removeNode", paragraph);
  await page.effect("document.body.innerHTML");
});

compare("DOM renames, moves and replaces nodes", async (page) => {
  const find = await openAndFind(page, "<div><p id=two>Two <b>bold</b></p></div><pre><i></i></pre>");
  const [outer, pre, anchor] = [await find("div"), await find("pre"), await find("i")];
  const show = () => "done";
  await page.call("DOM.setNodeName", { ...(await find("p")), name: "a b" });
  const heading = await page.call("DOM.setNodeName", { ...(await find("p")), name: "h1" }, { show });
  await page.call("DOM.moveTo", { ...outer, targetNodeId: heading.nodeId });
  await page.call("DOM.moveTo", { ...heading, targetNodeId: outer.nodeId, insertBeforeNodeId: pre.nodeId });
  await page.call("DOM.getOuterHTML", await page.call("DOM.moveTo", { ...heading, targetNodeId: pre.nodeId, insertBeforeNodeId: anchor.nodeId }, { show }));
  await page.effect("document.body.innerHTML");
  await page.call("DOM.setOuterHTML", { ...(await find("body")), outerHTML: "<body class=new><hr></body>" });
  await page.effect("document.documentElement.outerHTML");
  const { root } = await page.setUp("DOM.getDocument");
  await page.call("DOM.removeNode", { nodeId: root.nodeId });
  await page.call("DOM.setOuterHTML", { nodeId: root.nodeId, outerHTML: "<title>All</title><p>new" });
  await page.effect("document.documentElement.outerHTML");
});

compare("CSS.getComputedStyleForNode", async (page) => {
  await page.call("CSS.enable");
  const paragraph = await (await openAndFind(page, "<body style='--tone: dark'><p style='color: red; width: 5em; margin: 1px 2px'>"))("p");
  await page.call("CSS.getComputedStyleForNode", paragraph);
  await page.call("CSS.enable");
  const show = ({ computedStyle }) => {
    const values = Object.fromEntries(computedStyle.map(({ name, value }) => [name, value]));
    return ["color", "width", "margin-left", "display", "cursor", "z-index", "--tone", "margin"].map((name) => values[name]);
  };
  for (const subject of [paragraph, { nodeId: 9999 }]) await page.call("CSS.getComputedStyleForNode", subject, { show });
  await page.call("CSS.disable");
  await page.call("CSS.getComputedStyleForNode", paragraph);
});

compare("CSS announces style sheets and gives their text", async (page) => {
  const linked = page.serve((request, response) => response.writeHead(200, { "content-type": "text/css" }).end("p { top: 0 } /* as written */\n"));
  await page.setUp("DOM.enable");
  await page.setUp("CSS.enable");
  const headers = [];
  page.socket.on("message", ({ method, params }) => method === "CSS.styleSheetAdded" && headers.push(params.header));
  await page.open(`<link rel=stylesheet href=${linked}><style id=own title=Own>b{top:0}</style>`);
  const adopted = page.next("CSS.styleSheetAdded", ({ header }) => header.isConstructed);
  await page.evaluate("{ const sheet = new CSSStyleSheet(); sheet.replaceSync('a{top:0}'); document.adoptedStyleSheets = [sheet]; }");
  await adopted;
  for (const header of headers.sort((a, b) => a.length - b.length || a.title.length - b.title.length)) {
    // The parser does not keep where a <style> element began.
    page.note({ ...header, ownerNode: undefined, ...(header.isInline && { startColumn: 0, endColumn: 0 }) });
    if (header.ownerNode) await page.call("DOM.getOuterHTML", { backendNodeId: header.ownerNode });
    await page.call("CSS.getStyleSheetText", { styleSheetId: header.styleSheetId });
  }
  const [removed] = await Promise.all([page.next("CSS.styleSheetRemoved"), page.evaluate("own.remove()")]);
  await page.call("CSS.getStyleSheetText", page.note(removed));
});

compare(
  "CSS.getMatchedStylesForNode",
  async (page) => {
    const find = await openAndFind(
      page,
      `<style>#text, b, p {color: red; margin: 1px 2px !important;} @media (min-width: 1px) { .kit {left: 1px;} } @media print { p {top: 1px;} }
      @layer base { @supports (top: 0) { p {--tone: dark;} } } body {font-size: 9px;} p::before {content: "x";}</style><p id=text class=kit style="right: 1px;">`,
    );
    await page.setUp("CSS.enable");
    const authored = (matches) => matches.filter(({ rule }) => rule.origin === "regular");
    const show = ({ inlineStyle, matchedCSSRules, pseudoElements, inherited }) => ({
      inline: inlineStyle.cssProperties,
      rules: authored(matchedCSSRules),
      hasDefaults: matchedCSSRules[0].rule.origin,
      pseudoElements,
      inherited: inherited.map((entry) => authored(entry.matchedCSSRules)),
    });
    for (const subject of [await find("p"), { nodeId: 9999 }]) await page.call("CSS.getMatchedStylesForNode", subject, { show });
  },
  // Rules do not keep their places in the source.
  { omit: ["range", "components", "mediaList", "sourceURL", "styleSheetId", "originTreeScopeNodeId", "containerQueries", "scopes", "startingStyles", "navigations"] },
);

/** A snapshot's columns as one object for each node, with its strings in place. */
function snapshotRows({ documents, strings }) {
  return documents.map(({ nodes, layout, textBoxes, documentURL, title, frameId, scrollOffsetY }) => {
    const text = (index) => strings[index];
    const rows = nodes.nodeName.map((name, i) => ({
      name: text(name),
      type: nodes.nodeType[i],
      parent: nodes.parentIndex[i],
      value: text(nodes.nodeValue[i]),
      backendNodeId: nodes.backendNodeId[i],
      attributes: nodes.attributes[i].map(text),
    }));
    for (const [column, { index, value }] of Object.entries(nodes).filter(([, data]) => data.index))
      index.forEach((row, i) => (rows[row][column] = value && column !== "contentDocumentIndex" ? text(value[i]) : (value?.[i] ?? true)));
    layout.nodeIndex.forEach((row, i) => {
      Object.assign(rows[row], { styles: layout.styles[i].map(text), text: text(layout.text[i]), stacks: rows[row].type !== 3 && layout.stackingContexts.index.includes(i) });
      if (rows[row].attributes.includes("sized")) rows[row].rects = ["bounds", "offsetRects", "clientRects", "scrollRects"].map((column) => layout[column][i]);
    });
    const layers = layout.nodeIndex.map((row, i) => [row, layout.paintOrders[i]]).filter(([row]) => rows[row].attributes.includes("sized"));
    const backToFront = layers.sort((a, b) => a[1] - b[1]).map(([row]) => row);
    return { url: text(documentURL), title: text(title), frameId: text(frameId), scrollOffsetY, rows, backToFront, spans: [textBoxes.start, textBoxes.length] };
  });
}

compare("DOMSnapshot.captureSnapshot", async (page) => {
  await page.open(`<title>Deck</title><style>[sized] { width: 50px; height: 40px; border: 2px solid }</style><div sized style="position: relative; z-index: 2"
    onclick="">Hi <b>you</b></div><div sized style="position: absolute"></div><div sized style="height: 3000px"></div><input value=v><input type=checkbox checked
    ><textarea>t</textarea><select><option>o</select><a href=x hidden>l</a><!--c--><div><template shadowrootmode=open><slot></slot><u>s</u></template><s>l</s><i
    slot=no></i></div><iframe srcdoc="<p>"></iframe><script>scrollTo(0, 30)</script>`);
  await page.call("DOMSnapshot.disable");
  await page.call("DOMSnapshot.enable");
  await page.call("DOMSnapshot.captureSnapshot", { computedStyles: ["no-such"] });
  await page.call("DOMSnapshot.captureSnapshot", { computedStyles: ["display", "position"], includePaintOrder: true, includeDOMRects: true }, { show: snapshotRows });
  await page.call("DOMSnapshot.disable");
});

compare(
  "DOMDebugger.getEventListeners",
  async (page) => {
    await page.open(`<div id=outer onclick="go()"><b></b></div><script>outer.addEventListener("keyup", function up() {}, { once: true, capture: true });
      outer.firstChild.addEventListener("ping", { handleEvent() {} }, { passive: true }); addEventListener("pong", () => 1)</script>`);
    await page.call("DOMDebugger.getEventListeners", await objectOf(page, "outer"));
    await page.call("DOMDebugger.getEventListeners", { ...(await objectOf(page, "outer", { objectGroup: "listeners" })), depth: -1 });
    for (const expression of ["window", "({})"]) await page.call("DOMDebugger.getEventListeners", await objectOf(page, expression));
  },
  // Inline scripts count their lines from their own start.
  { omit: ["scriptId", "lineNumber", "columnNumber", "description"] },
);

compare("Overlay needs the DOM domain", (page) => page.call("Overlay.enable"));

compare("a highlight shows in screenshots", async (page) => {
  const box = await (await openAndFind(page, "<body style='margin: 0'><div style='margin: 10px; border: 10px solid white; padding: 10px; width: 10px; height: 10px'>"))("div");
  const [red, green, blue] = [{ r: 255, g: 0, b: 0 }, { r: 0, g: 255, b: 0 }, { r: 0, g: 0, b: 255 }];
  const highlightConfig = { contentColor: red, paddingColor: green, borderColor: blue, marginColor: { r: 0, g: 0, b: 0 } };
  let last;
  // Chromium draws its overlay some frames later.
  async function noteNextPicture() {
    for (const before = last; last === before; ) {
      const picture = PNG.sync.read(Buffer.from((await page.setUp("Page.captureScreenshot")).data, "base64"));
      last = [5, 15, 25, 35].map((at) => picture.data.readUInt32BE((at * picture.width + at) * 4).toString(16)).join(" ");
    }
    page.note(last);
  }
  await page.setUp("Emulation.setDeviceMetricsOverride", { width: 80, height: 80, deviceScaleFactor: 1, mobile: false });
  await noteNextPicture();
  await page.call("DOM.highlightNode", { ...box, highlightConfig });
  await page.call("Overlay.enable");
  await page.call("Overlay.highlightNode", { highlightConfig });
  const steps = [
    ["Overlay.highlightNode", { ...box, highlightConfig }],
    ["Overlay.hideHighlight"],
    ["DOM.highlightRect", { x: 10, y: 10, width: 20, height: 20, color: blue }],
    ["DOM.highlightNode", { ...box, highlightConfig: { contentColor: green } }],
    ["DOM.hideHighlight"],
  ];
  for (const step of steps) {
    await page.call(...step);
    await noteNextPicture();
  }
});
