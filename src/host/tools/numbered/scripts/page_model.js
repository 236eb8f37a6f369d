// Reads a page into the facts and blocks of analyze_page, and numbers its elements. It follows element_facts.js.
(() => {
  /**
   * @typedef {any} Item an element of any kind, in any frame
   * @typedef {{left: number, top: number, right: number, bottom: number}} Edges
   * @typedef {object} Place what a node inherits from those around it
   * @property {string} region
   * @property {string} kind of its text
   * @property {Edges} frame its frame's viewport, in its own coordinates
   * @property {Edges} clip the part of that which no scroller hides
   * @property {boolean} [inFrame]
   * @property {boolean} [isPinned] fixed or sticky
   * @property {boolean} [isMuted] its text is told elsewhere
   * @property {boolean} [isInControl]
   */
  const world = /** @type {any} */ (globalThis);
  const { skiff } = world;
  const { cut, collapse, roleOf, styleOf, isInline, childrenOf, renderedStyle, rawText, visibleText, ...facts } = skiff.elementFacts;

  const landmarkTags = /^(header|nav|main|aside|footer|form|article|search)$/;
  const landmarksByRole = new Map(Object.entries({ banner: "header", navigation: "nav", complementary: "aside", contentinfo: "footer", region: "section" }));
  const textKinds = new Map(Object.entries({ li: "item", blockquote: "quote", caption: "caption", figcaption: "caption", dt: "term" }));

  /** @param {Edges} a @param {Edges} b */
  const overlap = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  /** @param {Edges} box */
  const areaOf = (box) => Math.max(box.right - box.left, 0) * Math.max(box.bottom - box.top, 0);
  const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  /** @param {Item} element @returns {Item[]} */
  function lineage(element) {
    const line = [];
    for (let at = element; at; at = at.assignedSlot ?? at.parentElement ?? at.parentNode?.host) line.push(at);
    return line;
  }

  /** @param {Item} element @returns {Item[]} what is drawn at the middle of `box`, and its ancestors */
  const hitWithin = (element, /** @type {Edges} */ box) =>
    lineage(skiff.elementAt(element, (box.left + box.right) / 2, (box.top + box.bottom) / 2));

  /** @param {Item} element */
  function isTopBar(element) {
    const box = element.getBoundingClientRect();
    return /^(fixed|sticky)$/.test(styleOf(element).position) && box.top <= 1 && box.height < innerHeight / 3;
  }

  /** @param {Item} element @param {Edges} clip */
  function isCovered(element, clip) {
    const box = [...element.getClientRects()].map((line) => overlap(line, clip)).find(areaOf);
    const hit = box ? hitWithin(element, box) : [];
    if (hit.length === 0 || lineage(element).includes(hit[0])) return false;
    return !hit.some((at) => at === element || at.control === element || isTopBar(at));
  }

  /** @param {Item} element @returns {string} "" if it is no landmark */
  function landmarkOf(element) {
    const role = roleOf(element);
    const type = landmarksByRole.get(role) ?? (landmarkTags.test(role) ? role : element.localName);
    if (type !== "section" && !landmarkTags.test(type)) return "";
    const name = cut(collapse(element.getAttribute("aria-label") || element.getAttribute("name")), 40);
    return name ? `${type}/${name}` : type === "section" ? "" : type;
  }

  /** @param {Item} table as opposed to one that only lays out a page */
  function holdsData(table) {
    if (/^(presentation|none)$/.test(roleOf(table)) || table.querySelector("table")) return false;
    if (table.querySelector("th, caption")) return true;
    return table.rows.length > 1 && table.rows[0].cells.length > 1 && !table.querySelector("p, div, ul, ol, form, h1, h2, h3, h4");
  }

  /** @param {ParentNode} top @returns {Generator<Item>} the matches in it and in its open shadow roots */
  function* deepQuery(top, /** @type {string} */ selector) {
    yield* top.querySelectorAll(selector);
    for (const element of top.querySelectorAll("*")) if (element.shadowRoot) yield* deepQuery(element.shadowRoot, selector);
  }

  function modalDialog() {
    return [...deepQuery(document, "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]")].findLast((dialog) => {
      const box = overlap(dialog.getBoundingClientRect(), viewport());
      const isModal = dialog.matches(":modal, [aria-modal=true]") || areaOf(box) >= areaOf(viewport()) / 2;
      return isModal && areaOf(box) > 0 && hitWithin(dialog, box).includes(dialog);
    });
  }

  class Reader {
    /** @type {any[]} */
    blocks = [];
    /** @type {Item[]} */
    elements = [];
    /** @type {{text: string, place: Place, parent: Item} | null} */
    #run = null;
    /** @type {Map<Item, {isData: boolean, hasBegun: boolean}>} */
    #tables = new Map();

    /** @param {Item} element @param {Place} place @param {object} block */
    add(element, place, block) {
      this.endText();
      const isVisible = areaOf(overlap(element.getBoundingClientRect(), place.clip)) > 0;
      this.blocks.push({ region: place.region, isVisible, isPinned: place.isPinned, ...block });
      return this.blocks.at(-1);
    }

    /** @param {Item} element @param {Place} place @param {string} kind @param {string} text */
    addText(element, place, kind, text) {
      if (!place.isMuted && /[\p{L}\p{N}]/u.test(text)) this.add(element, place, { kind, text });
    }

    endText() {
      const run = this.#run;
      this.#run = null;
      if (run) this.addText(run.parent, run.place, run.place.kind, collapse(run.text));
    }

    /** @param {Item} parent @param {Place} place @param {boolean} isShown */
    readChildren(parent, place, isShown) {
      for (const child of childrenOf(parent)) {
        if (child.nodeType === Node.ELEMENT_NODE) this.read(child, place);
        if (child.nodeType !== Node.TEXT_NODE || !isShown || place.isMuted) continue;
        if (this.#run || /\S/.test(child.data)) (this.#run ??= { text: "", place, parent }).text += child.data;
      }
    }

    /** @param {Item} element @param {Place} place @param {string} kind */
    readControl(element, place, kind) {
      const block = this.add(element, place, { id: this.elements.push(element), ...facts.describe(element, kind) });
      if (block.isVisible && isCovered(element, place.clip)) block.group.push("covered");
      if (kind !== "link" && kind !== "button") return;
      const text = visibleText(element, (/** @type {Item} */ child) => facts.declaredKind(child) !== "");
      if (cut(text, [...block.text].length) !== text) this.addText(element, place, "text", cut(text, 600) === text ? text : `${cut(text, 600)}…`);
      if (facts.holdsControls(element)) this.readChildren(element, { ...place, isMuted: true, isInControl: true }, false);
    }

    /** @param {Item} frame @param {Place} place */
    readFrame(frame, place) {
      const root = frame.contentDocument?.documentElement;
      if (!root) return void this.add(frame, place, { kind: "iframe", target: cut(frame.src, 120) });
      const box = frame.getBoundingClientRect();
      const { left, top, right, bottom } = overlap(box, place.clip);
      const clip = { left: left - box.left, top: top - box.top, right: right - box.left, bottom: bottom - box.top };
      this.read(root, { region: "iframe", kind: "text", frame: clip, clip, inFrame: true, isPinned: place.isPinned });
    }

    /** @param {Item} row @param {Place} place @returns {boolean} false for a row that is only layout */
    readRow(row, place) {
      const element = row.closest("table");
      if (!element || place.isMuted) return false;
      const table = this.#tables.get(element) ?? { isData: holdsData(element), hasBegun: false };
      this.#tables.set(element, table);
      const cells = [...row.cells].filter(renderedStyle);
      const texts = table.isData ? cells.map((cell) => visibleText(cell).replaceAll("|", "\\|")) : [];
      if (!texts.some(Boolean)) return table.isData;
      const kind = cells.every((cell) => cell.localName === "th") ? "header" : "row";
      this.add(row, place, { kind, text: texts.join(" | "), ruleCells: table.hasBegun ? 0 : cells.length });
      return (table.hasBegun = true);
    }

    /** @param {Item} element @param {CSSStyleDeclaration} style @param {Place} outer @returns {Place} */
    placeOf(element, style, outer) {
      const { position } = style;
      const tag = element.localName;
      return {
        ...outer,
        region: (!outer.inFrame && landmarkOf(element)) || outer.region,
        kind: /^h[1-6]$/.test(tag) ? tag : (textKinds.get(tag) ?? outer.kind),
        clip: position === "fixed" || position === "absolute" ? outer.frame : outer.clip,
        isPinned: outer.isPinned || position === "fixed" || position === "sticky",
      };
    }

    /** @param {Item} element @param {Place} outer */
    read(element, outer) {
      const style = renderedStyle(element);
      if (!style) return;
      const tag = element.localName;
      const place = this.placeOf(element, style, outer);
      const isShown = style.visibility === "visible";
      const kind = place.isInControl && !facts.declaredKind(element) ? "" : facts.kindOf(element, style);
      if (kind) return this.readControl(element, place, kind);
      if (tag === "br" && this.#run) this.#run.text += " ";
      if (tag === "img" && isShown) return this.addText(element, place, "image", collapse(element.alt));
      if (tag === "iframe" || tag === "frame") return void (isShown && this.readFrame(element, place));
      if (/^(select|textarea|video|audio)$/.test(tag)) return;

      const isBoundary = !isInline(style.display) || place.kind !== outer.kind || place.region !== outer.region;
      if (isBoundary) this.endText();
      if (tag === "pre") this.addText(element, place, "code", rawText(element).replace(/^\n+|\s+$/g, ""));
      place.isMuted ||= tag === "pre" || (tag === "tr" && this.readRow(element, place)) || (tag === "label" && facts.namesItsField(element));
      if (isBoundary && style.overflowY !== "visible" && !/^(html|body)$/.test(tag)) place.clip = overlap(place.clip, element.getBoundingClientRect());
      this.readChildren(element, place, isShown);
      if (isBoundary) this.endText();
    }
  }

  /** @param {number} offset @param {number} whole @param {number} shown */
  function describeScroll(offset, whole, shown) {
    const share = whole > shown ? Math.round((100 * offset) / (whole - shown)) : 0;
    return `${share}% (${Math.round(offset)}px of ${whole}px)`;
  }

  function focusedElement() {
    let focused = /** @type {Item} */ (document.activeElement);
    for (let inner; (inner = (focused?.shadowRoot ?? focused?.contentDocument)?.activeElement); ) focused = inner;
    return focused;
  }

  /** @param {Item[]} elements */
  function mark(elements) {
    const older = [...(world.skiffNumbered?.elements ?? []), ...deepQuery(document, "[data-ac-id]")];
    for (const element of older) element.removeAttribute("data-ac-id");
    elements.forEach((element, index) => element.setAttribute("data-ac-id", String(index + 1)));
    // On the global, because the helpers may be installed again for the same document.
    world.skiffNumbered = { document, elements };
  }

  skiff.analyzePage = () => {
    const reader = new Reader();
    const modal = modalDialog();
    const root = modal ?? document.documentElement;
    if (root) reader.read(root, { region: "", kind: "text", frame: viewport(), clip: viewport() });
    reader.endText();

    const { blocks, elements } = reader;
    const visible = blocks.filter((block) => block.id && block.isVisible);
    const covered = visible.filter((block) => block.group.includes("covered")).length;
    const panel = skiff.scrollPanel();
    const page = {
      url: location.href,
      title: document.title,
      viewport: `${innerWidth}x${innerHeight}`,
      scroll: describeScroll(scrollY, (document.scrollingElement ?? root)?.scrollHeight ?? 0, innerHeight),
      panelScroll: panel && `${describeScroll(panel.scrollTop, panel.scrollHeight, panel.clientHeight)}; the content scrolls inside a panel`,
      elements: `${elements.length} total, ${visible.length} visible`,
      modal: modal && `${collapse(modal.getAttribute("aria-label")) || "unnamed"} (only this dialog was read)`,
      covered: covered && `${covered} visible elements are behind something drawn over them (close it first)`,
      focused: elements.indexOf(focusedElement()) + 1,
    };
    mark(elements);
    // As text, which crosses the protocol far faster than a tree of values.
    return JSON.stringify({ facts: Object.fromEntries(Object.entries(page).filter(([, value]) => value)), blocks }, (key, value) =>
      typeof value === "string" ? value.toWellFormed() || undefined : value,
    );
  };

  /** @param {Document} top @param {number} id */
  skiff.numberedElement = (top, id) => {
    const element = world.skiffNumbered?.document === top ? world.skiffNumbered.elements[id - 1] : null;
    return element?.isConnected && element.ownerDocument.defaultView ? element : null;
  };
  /** @param {Item} element */
  skiff.isPasswordField = (element) => skiff.controlOf(element).type === "password";
})();
