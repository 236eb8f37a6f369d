// The driver's helpers, installed in an isolated world of each frame that it acts in. Each takes a node first.
(() => {
  /** @typedef {{x: number, y: number, covered: boolean}} Hit */
  /** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

  const typedInputs = ["text", "search", "url", "tel", "email", "password", "number"];
  const assignedInputs = ["date", "time", "datetime-local", "month", "week", "color", "range"];

  /** @param {string} reason something that waiting will not change */
  const invalid = (reason) => new Error(`InvalidParams: ${reason}`);
  /** @param {string} reason */
  const notYet = (reason) => new Error(`NotActionable: ${reason}`);

  /**
   * @param {Node} node
   * @returns {Node | null} its parent as rendered
   */
  const parentOf = (node) =>
    /** @type {Element} */ (node).assignedSlot ?? node.parentNode ?? /** @type {ShadowRoot} */ (node).host ?? null;

  /** @param {Node} node */
  function* selfAndAncestors(node) {
    for (let /** @type {Node | null} */ at = node; at; at = parentOf(at)) if (at instanceof Element) yield at;
  }

  /** @param {Node} node a text node stands for its element, and a document for its root */
  const elementOf = (node) =>
    /** @type {HTMLElement} */ (selfAndAncestors(node).next().value ?? document.documentElement);

  /** @param {Node} node a label stands for its control */
  function controlOf(node) {
    const element = elementOf(node);
    return (element instanceof HTMLLabelElement && element.control) || element;
  }

  /** @param {Element} element */
  const inputType = (element) => (element instanceof HTMLInputElement ? element.type : "");

  /** @param {Element} element */
  const kindOf = (element) => `<${element.localName}${inputType(element) && ` type=${inputType(element)}`}>`;

  /**
   * @param {Node} node
   * @returns {DOMRect[]}
   */
  function visibleBoxes(node) {
    const element = elementOf(node);
    const style = getComputedStyle(element);
    if (style.visibility !== "visible") return [];
    if (style.display !== "contents" && !element.checkVisibility()) return [];
    const range = document.createRange();
    range.selectNodeContents(node);
    /** @param {DOMRectList} boxes */
    const sized = (boxes) => [...boxes].filter((box) => box.width > 0 && box.height > 0);
    const own = node === element ? sized(element.getClientRects()) : [];
    return own.length > 0 ? own : sized(range.getClientRects());
  }

  /** @param {Element} element */
  const ignoresPointer = (element) => getComputedStyle(element).pointerEvents === "none";

  /** @param {Node} node what can be clicked to reach it: styled checkboxes hide behind their labels */
  function surfacesOf(node) {
    const labels = ["checkbox", "radio"].includes(inputType(elementOf(node)))
      ? /** @type {HTMLInputElement} */ (node).labels
      : null;
    return [node, ...(labels ?? [])].filter((surface) => visibleBoxes(surface).length > 0);
  }

  /**
   * The top element at a point, looking into the shadow trees that hold `node`, closed ones too.
   * @param {Node} node
   * @param {number} x
   * @param {number} y
   */
  function elementAt(node, x, y) {
    const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
    let hit = root.elementFromPoint(x, y);
    for (let inner; hit && (inner = hit.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
    return hit;
  }

  /**
   * @param {Node} node
   * @param {number} x
   * @param {number} y
   * @returns {Hit}
   */
  function hitTest(node, x, y) {
    const element = elementOf(node);
    const hit = elementAt(node, x, y);
    const path = hit ? [...selfAndAncestors(hit)] : [];
    const reaches = path.some((at) => at === element || (at instanceof HTMLLabelElement && at.control === element));
    // Text that a slot shows is hit as the host that owns it.
    const root = element.getRootNode();
    const viaSlot = root instanceof ShadowRoot && hit === root.host && root.elementsFromPoint(x, y).includes(element);
    // An icon often leaves the pointer to the control around it.
    const viaControl = ignoresPointer(element) && element.parentElement?.closest("a, button, label, summary") === hit;
    return { x, y, covered: !hit || !(reaches || viaSlot || viaControl) };
  }

  /**
   * @param {Node} node
   * @returns {Generator<Hit>} the middle of each box's part in the viewport, then points nearer its edges
   */
  function* probe(node) {
    for (const surface of surfacesOf(node)) {
      for (const box of visibleBoxes(surface).slice(0, 8)) {
        const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
        const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
        if (left >= right || top >= bottom) continue;
        for (const [across, down] of [[0.5, 0.5], [0.15, 0.15], [0.85, 0.15], [0.15, 0.85], [0.85, 0.85]])
          yield hitTest(surface, left + (right - left) * across, top + (bottom - top) * down);
      }
    }
  }

  /** @param {Element} element */
  function requireEnabled(element) {
    for (const at of selfAndAncestors(element)) {
      const isControl = at === element || at.localName === "button" || at.localName === "select";
      if ((isControl && at.matches(":disabled")) || at.getAttribute("aria-disabled") === "true")
        throw notYet("it is disabled");
    }
  }

  /** @param {HTMLElement} element */
  function requireEditable(element) {
    const type = inputType(element);
    const isField = typedInputs.includes(type) || assignedInputs.includes(type) || element.localName === "textarea";
    if (!isField && element.localName !== "select" && !element.isContentEditable) {
      const hint = { checkbox: "use setChecked", radio: "use setChecked", file: "use upload" }[type];
      throw invalid(`${kindOf(element)} is not a text field; ${hint ?? "detectForms lists the fields"}`);
    }
    if (isField && element.hasAttribute("readonly")) throw notYet("it is read-only");
  }

  /** @param {Element} element */
  function checkedState(element) {
    const type = inputType(element) || element.getAttribute("role") || "";
    if (!/^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(type))
      throw invalid(`${kindOf(element)} is not a checkbox or a radio button`);
    const checked = element instanceof HTMLInputElement ? element.checked : element.getAttribute("aria-checked") === "true";
    return { checked, isRadio: type.endsWith("radio") };
  }

  /** @param {HTMLElement} element */
  function focus(element) {
    let host = element;
    while (host.parentElement?.isContentEditable) host = host.parentElement;
    host.focus();
    if (/** @type {Document | ShadowRoot} */ (host.getRootNode()).activeElement !== host)
      throw notYet(`${kindOf(element)} does not take the focus`);
  }

  /**
   * @param {Element} element
   * @param {string[]} types
   */
  function fire(element, ...types) {
    for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
  }

  /**
   * @param {HTMLSelectElement} select
   * @param {string} value an option's value, or else its text
   */
  function findOption(select, value) {
    const options = [...select.options];
    const option = options.find((o) => o.value === value) ?? options.find((o) => o.text === value.trim());
    const listed = options.slice(0, 30).map((o) => `'${o.value}'`);
    if (!option) throw invalid(`no option has the value '${value}'; the values are ${listed.join(", ")}`);
    if (option.matches(":disabled")) throw notYet(`the option '${value}' is disabled`);
    return option;
  }

  /** @param {Element} element */
  function canScroll(element) {
    if (element === document.scrollingElement || element === document.documentElement) return false;
    const { overflowX, overflowY } = getComputedStyle(element);
    /** @param {string} overflow */
    const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
    return (
      (scrolls(overflowY) && element.scrollHeight > element.clientHeight) ||
      (scrolls(overflowX) && element.scrollWidth > element.clientWidth)
    );
  }

  /** The largest scroller that covers a quarter of the viewport and has 50 pixels to go. */
  function scrollPanel() {
    let panel = null;
    let largest = (innerWidth * innerHeight) / 4 - 1;
    /** @type {ParentNode[]} */
    const roots = [document];
    for (const root of roots) {
      for (const element of root.querySelectorAll("*")) {
        if (element.shadowRoot) roots.push(element.shadowRoot);
        if (element.clientWidth * element.clientHeight <= largest) continue;
        const box = element.getBoundingClientRect();
        const across = Math.min(box.right, innerWidth) - Math.max(box.left, 0);
        const area = Math.max(across, 0) * (Math.min(box.bottom, innerHeight) - Math.max(box.top, 0));
        const room = element.scrollHeight - element.clientHeight;
        // The body's overflow is the viewport's, unless the root has its own.
        const isViewport = element === document.body && getComputedStyle(document.documentElement).overflowY === "visible";
        if (area > largest && room >= 50 && !isViewport && canScroll(element)) [panel, largest] = [element, area];
      }
    }
    return panel;
  }

  const clickEvents = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
  /** @type {{node: Node, verdict: "unseen" | "hit" | "missed"} | null} */
  let guard = null;

  /** @param {Event} event withheld from the page when the press landed on something else */
  function checkClickEvent(event) {
    if (!guard || !event.isTrusted) return;
    const { clientX, clientY } = /** @type {MouseEvent} */ (event);
    if (guard.verdict === "unseen")
      guard.verdict = surfacesOf(guard.node).some((at) => !hitTest(at, clientX, clientY).covered) ? "hit" : "missed";
    if (guard.verdict === "hit") return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  let hasSelectChanged = false;

  /** @type {(() => void)[]} */
  const undoHiding = [];

  const helpers = {
    elementAt,
    elementOf,
    /** @param {Node} node */
    isInThisDocument: (node) => node instanceof Node && node.isConnected && (node.ownerDocument ?? node) === document,
    /** @param {Node} node */
    hostName: (node) => URL.parse(origin)?.hostname ?? node.ownerDocument?.location.hostname,

    /**
     * @param {ParentNode} root
     * @param {string} selector
     */
    query(root, selector) {
      try {
        return root.querySelector(selector);
      } catch {
        throw invalid(`'${selector.trim()}' is not a valid CSS selector`);
      }
    },

    /**
     * @param {Node} node
     * @param {string} purpose
     */
    checkFitFor(node, purpose) {
      const element = ["hover", "click", "scroll"].includes(purpose) ? elementOf(node) : controlOf(node);
      if (purpose === "fill") requireEditable(element);
      if (purpose === "check") checkedState(element);
      if (purpose === "select" && element.localName !== "select")
        throw invalid(`${kindOf(element)} is not a <select>; click it, then click the option`);
      if (purpose === "upload" && inputType(element) !== "file") throw invalid(`${kindOf(element)} is not a file input`);
      if (purpose === "click" && element.closest("select") && element.localName === "option")
        throw invalid("an <option> cannot be clicked; use selectOption on its <select>");
      if (purpose !== "hover" && purpose !== "scroll") requireEnabled(element);
      if (purpose !== "upload" && node !== document && surfacesOf(node).length === 0) throw notYet("it is hidden");
    },

    /** @param {Node} node */
    findPoint(node) {
      let first;
      for (const hit of probe(node)) {
        if (!hit.covered) return hit;
        first ??= hit;
      }
      if (ignoresPointer(elementOf(node))) throw notYet("it ignores the pointer (pointer-events: none)");
      return first ?? { x: -1, y: -1, covered: true };
    },

    /**
     * @param {HTMLElement} frame
     * @param {number} x
     * @param {number} y
     */
    mapPointOutOfFrame(frame, x, y) {
      const box = frame.getBoundingClientRect();
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      return hitTest(
        frame,
        box.left + ((x + frame.clientLeft + parseFloat(paddingLeft)) * box.width) / (frame.offsetWidth || 1),
        box.top + ((y + frame.clientTop + parseFloat(paddingTop)) * box.height) / (frame.offsetHeight || 1),
      );
    },

    /** @param {Node} node it may move, or be covered, between the aim and the press */
    guardClick(node) {
      guard = { node, verdict: "unseen" };
      for (const type of clickEvents) addEventListener(type, checkClickEvent, true);
    },

    endGuard() {
      const verdict = guard?.verdict;
      guard = null;
      for (const type of clickEvents) removeEventListener(type, checkClickEvent, true);
      return verdict;
    },

    /** @param {Node} node */
    scrollToCenter(node) {
      const surface = surfacesOf(node).at(-1) ?? node;
      elementOf(surface).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    },

    /** @param {Node} node */
    focus(node) {
      const element = controlOf(node);
      if (element !== document.body && element !== document.documentElement) return focus(element);
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    },

    /**
     * Focuses a field and selects what it holds.
     * @param {Node} node
     * @returns {"typing" | "assignment"} how it takes a value
     */
    selectForTyping(node) {
      const field = controlOf(node);
      focus(field);
      if (field.localName === "select" || assignedInputs.includes(inputType(field))) return "assignment";
      if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
      else getSelection()?.selectAllChildren(field);
      return "typing";
    },

    /** @param {Node} node the caret stays where it is in a field that has the focus, and else goes to the end */
    focusForTyping(node) {
      const field = /** @type {HTMLInputElement} */ (controlOf(node));
      if (field.matches(":focus") || helpers.selectForTyping(field) === "assignment") return;
      if (typeof field.selectionStart === "number") return field.setSelectionRange(field.value.length, field.value.length);
      if (field.localName !== "input") return getSelection()?.collapseToEnd();
      // Email and number fields have no selection to set, but a new value moves their caret.
      if (typedInputs.includes(field.type)) for (const value of ["", field.value]) field.value = value;
    },

    /**
     * @param {Node} node
     * @param {string} value
     */
    assignValue(node, value) {
      const field = /** @type {Control} */ (controlOf(node));
      if (field instanceof HTMLSelectElement) {
        field.selectedIndex = findOption(field, value).index;
      } else {
        const before = field.value;
        field.value = value;
        if (value !== "" && field.value === "") {
          field.value = before;
          throw invalid(`${kindOf(field)} does not take '${value}'; dates are written 2031-12-24 and times 18:30`);
        }
      }
      fire(field, "input", "change");
    },

    /**
     * Quietly chooses the option beside the wanted one, so that one real key press makes the change.
     * @param {Node} node
     * @param {string} value
     * @returns {string | null} that key, if there is one
     */
    moveNextToOption(node, value) {
      const select = controlOf(node);
      if (!(select instanceof HTMLSelectElement) || select.multiple) return null;
      const wanted = findOption(select, value);
      if (select.length < 2 || wanted.hidden) return null;
      select.selectedIndex = wanted.index === 0 ? 1 : wanted.index - 1;
      hasSelectChanged = false;
      addEventListener("change", () => (hasSelectChanged = select.selectedIndex === wanted.index), { capture: true, once: true });
      return wanted.index === 0 ? "ArrowUp" : "ArrowDown";
    },

    ignoredArrowKey: () => !hasSelectChanged,

    /** @param {Node} node leaving an edited field is what fires `change` */
    leaveAndReturn(node) {
      const field = controlOf(node);
      if (field.isContentEditable || !field.matches(":focus")) return;
      field.blur();
      if (document.activeElement === document.body) field.focus();
    },

    /** @param {Node} node */
    holdsText(node) {
      const field = /** @type {Control} */ (controlOf(node));
      return field.isContentEditable ? field.hasChildNodes() : field.value !== "" || field.validity.badInput;
    },

    /** @param {Document | ShadowRoot} root */
    activeElement: (root) => root.activeElement,

    pageFacts: () => ({ href: location.href, title: document.title, ready: document.readyState }),

    sessionItems: () => ({
      origin,
      items: Array.from({ length: sessionStorage.length }, (_, i) => sessionStorage.key(i) ?? "").map((key) => [
        key,
        sessionStorage.getItem(key),
      ]),
    }),

    /** @param {Node} node */
    announceChange(node) {
      if (!controlOf(node).isContentEditable) fire(controlOf(node), "change");
    },

    /**
     * @param {Node} node
     * @param {string} expected
     * @returns {string | null} what the field holds instead, if it is still there
     */
    otherValue(node, expected) {
      const field = controlOf(node);
      if (!field.isConnected) return null;
      if (field instanceof HTMLSelectElement && field.selectedOptions[0]?.text === expected.trim()) return null;
      const held = field.isContentEditable ? field.innerText : /** @type {Control} */ (field).value;
      /** @param {string} text */
      const plain = (text) => (field.isContentEditable ? text.replace(/\s+/g, " ").trim() : text.replace(/\r\n?/g, "\n"));
      if (plain(held) === plain(expected)) return null;
      return inputType(field) === "password" ? "*****" : held;
    },

    /** @param {Node} node */
    checkedState: (node) => ({ ...checkedState(controlOf(node)), isConnected: node.isConnected }),
    controlOf,
    /** @param {Node} node */
    takesManyFiles: (node) => controlOf(node).hasAttribute("multiple"),

    /** @param {Node} node the nearest element that scrolls, or null for its frame's window */
    scrollContainer: (node) => [...selfAndAncestors(node)].find(canScroll) ?? null,

    /**
     * @param {Element | Document} node
     * @param {number | null} x
     * @param {number | null} y
     */
    scrollTo(node, x, y) {
      const scroller = node instanceof Element ? node : window;
      scroller.scrollTo({ left: x ?? undefined, top: y ?? undefined, behavior: "instant" });
      return (node instanceof Element ? [node.scrollLeft, node.scrollTop] : [scrollX, scrollY]).map(Math.round);
    },

    /**
     * Scrolls the document or, when that cannot move, the page's panel.
     * @param {Node} _document
     * @param {number} left
     * @param {number} top
     */
    scrollPageBy(_document, left, top) {
      const before = [scrollX, scrollY];
      scrollBy({ left, top, behavior: "instant" });
      const hasMoved = scrollX !== before[0] || scrollY !== before[1];
      const panel = hasMoved ? null : scrollPanel();
      if (!panel) return { x: Math.round(scrollX), y: Math.round(scrollY), hasMoved };
      const { scrollLeft, scrollTop } = panel;
      panel.scrollBy({ left, top, behavior: "instant" });
      const [x, y] = [panel.scrollLeft, panel.scrollTop];
      return { x: Math.round(x), y: Math.round(y), hasMoved: x !== scrollLeft || y !== scrollTop };
    },

    scrollPanel,
    selfAndAncestors,
    fire,

    /**
     * @param {Node} node
     * @param {boolean} keepsRoom whether the layout stays as it is
     */
    hide(node, keepsRoom = false) {
      const { sheet } = /** @type {HTMLStyleElement} */ (node);
      if (sheet && !sheet.disabled) {
        sheet.disabled = true;
        undoHiding.push(() => (sheet.disabled = false));
      } else if (node instanceof HTMLElement || node instanceof SVGElement) {
        const before = node.getAttribute("style");
        node.style.setProperty(keepsRoom ? "visibility" : "display", keepsRoom ? "hidden" : "none", "important");
        node.style.setProperty("transition", "none", "important");
        undoHiding.push(() => {
          node.style.cssText = before ?? "";
          if (before === null && node.hasAttribute("style")) node.removeAttribute("style");
        });
      }
    },

    restoreHidden() {
      for (const undo of undoHiding.splice(0)) undo();
    },
  };

  const world = /** @type {typeof globalThis & {skiff?: object}} */ (globalThis);
  world.skiff = helpers;
})();
