// Deep trees of each kind, and everything that walks one.

/** Each adds a level under `at`, and gives the place for the next. */
const levels = {
  elements: "at.appendChild(make(['div', 'b', 'ul', 'li', 'span', 'p'][level % 6]))",
  svg: "at.appendChild(document.createElementNS('http://www.w3.org/2000/svg', level ? 'g' : 'svg'))",
  shadows: "at.appendChild(make('div')).attachShadow({ mode: 'open', clonable: true, serializable: true })",
  templates: "at.appendChild(make('template')).content",
};
export const kinds = Object.keys(levels);

/** A script that puts such a tree into the page, as `root` with `leaf` at its bottom. */
export const buildTree = (kind, depth) => `{
  const make = (name) => document.createElement(name);
  const deepen = (at, level) => ${levels[kind]};
  let at = (globalThis.root = make("main"));
  for (let level = 0; level < ${depth}; level++) at = deepen(at, level);
  globalThis.leaf = at.appendChild(make("input"));
  at.append(make("slot"), "text");
  document.body.replaceChildren(root);
}`;

export const scriptWalkers = {
  outerHTML: "root.outerHTML",
  getHTML: "root.getHTML({ serializableShadowRoots: true })",
  xml: "new XMLSerializer().serializeToString(root)",
  textContent: "root.textContent",
  innerText: "root.innerText",
  clone: "root.cloneNode(true).isEqualNode(root)",
  adopt: "new Document().adoptNode(root), document.body.append(root)",
  normalize: "root.normalize()",
  events: "leaf.dispatchEvent(new Event('a', { bubbles: true, composed: true })), leaf.click()",
  focus: "leaf.focus(), leaf.blur()",
  selectors: "root.matches(':has(input)'), leaf.matches('body input:lang(fr), :dir(rtl), :disabled'), leaf.closest('main')",
  xpath: "document.evaluate('count(//input/ancestor::*)', document)",
  style: "getComputedStyle(leaf).color, leaf.checkVisibility()",
  layout: "root.offsetHeight, leaf.getBoundingClientRect(), leaf.scrollIntoView(), document.elementFromPoint(9, 9)",
  inherited: "leaf.isContentEditable, leaf.translate, leaf.spellcheck, leaf.willValidate, leaf.labels.length, leaf.form, leaf.lookupNamespaceURI('a'), leaf.lookupPrefix('a')",
  direction: "root.dir = 'auto', root.matches(':dir(rtl)'), root.dir = ''",
  slots: "leaf.nextSibling.assignedNodes({ flatten: true })",
  position: "root.compareDocumentPosition(leaf), leaf.getRootNode({ composed: true })",
  selection: "getSelection().selectAllChildren(root), getSelection().toString(), getSelection().empty()",
  range: "{ const range = new Range(); range.selectNode(root); range.setEnd(leaf, 0); range.toString(); range.cloneContents() }",
  walker: "for (const walker = document.createTreeWalker(root, -1, () => 3); walker.nextNode() || walker.lastChild(); );",
  editing: "root.contentEditable = true, getSelection().selectAllChildren(root), document.execCommand('italic'), root.contentEditable = false",
  shapes: "root.firstChild.getBBox?.()",
};

export const protocolWalkers = [
  ["DOM.getDocument", { depth: -1, pierce: true }],
  ["DOM.getFlattenedDocument", { depth: -1, pierce: true }],
  ["DOM.performSearch", { query: "text" }],
  ["HeapProfiler.collectGarbage"],
  ["Page.captureScreenshot", { clip: { x: 0, y: 0, width: 50, height: 50, scale: 1 } }],
  ["Runtime.evaluate", { expression: "root", serializationOptions: { serialization: "deep", additionalParameters: { maxNodeDepth: 1e6, includeShadowTree: "all" } } }],
  ["Input.dispatchMouseEvent", { type: "mousePressed", x: 12, y: 12, button: "left", clickCount: 3 }],
  ["LP.getMarkdown"],
  ["LP.dump", { format: "html" }],
  ["LP.getSemanticTree"],
  ["LP.getSemanticTree", { format: "text" }],
  ["LP.getInteractiveElements"],
  ["LP.detectForms"],
  ["LP.getStructuredData"],
];

/** Their time grows with the square of the depth. */
export const slowProtocolWalkers = [
  ["DOMSnapshot.captureSnapshot", { computedStyles: ["color"], includePaintOrder: true }],
  ["Accessibility.getFullAXTree"],
  ["Input.dispatchKeyEvent", { type: "keyDown", key: "Tab", windowsVirtualKeyCode: 9 }],
];
