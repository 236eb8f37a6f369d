// What WebDriver's commands ask of a page. It adds to the driver's helpers.
(() => {
  const { skiff } = /** @type {any} */ (globalThis);
  /** @typedef {HTMLInputElement & HTMLOptionElement} Control any control, for the members that it may have */

  const booleanAttributes = new Set(
    `allowfullscreen async autofocus autoplay checked controls default defer disabled formnovalidate hidden inert ismap
    itemscope loop multiple muted nomodule novalidate open playsinline readonly required reversed selected`.split(/\s+/),
  );

  /** @param {Element} element @returns {Element} an option is shown by its select */
  const containerOf = (element) => (/^opt(ion|group)$/.test(element.localName) && element.closest("select")) || element;

  /** @param {Element} element @returns {boolean} */
  function isDisplayed(element) {
    const shown = containerOf(element);
    if (getComputedStyle(shown).display === "contents") return true;
    if (!shown.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    const { width, height } = shown.getBoundingClientRect();
    return (width > 0 && height > 0) || [...shown.childNodes].some((child) => (child instanceof Element ? isDisplayed(child) : child instanceof Text && /\S/.test(child.data)));
  }

  /** @param {Element} element as Selenium's users know it: a line for each block, and a space between cells */
  function visibleText(element) {
    const lines = [""];
    const endLine = () => lines.at(-1)?.trim() && lines.push("");

    /** @param {Element} parent @param {CSSStyleDeclaration} style @param {string} data */
    function addText(parent, style, data) {
      if (containerOf(parent) === parent && style.visibility !== "visible") return;
      let text = data.replace(/[\u200b\u200e\u200f]/g, "");
      const collapses = /^(normal|nowrap|pre-line)$/.test(style.whiteSpace);
      if (collapses && style.whiteSpace !== "pre-line") text = text.replace(/\n/g, " ");
      // Spaces that are kept go as no-break ones, so that trimming spares them.
      text = collapses ? text.replace(/[ \t\f\r]+/g, " ") : text.replace(/[ \t]/g, "\xa0");
      if (style.textTransform === "uppercase") text = text.toUpperCase();
      if (style.textTransform === "lowercase") text = text.toLowerCase();
      if (style.textTransform === "capitalize") text = text.replace(/(?<![\p{L}\p{N}'])\p{L}/gu, (letter) => letter.toUpperCase());
      lines[lines.length - 1] += lines.at(-1)?.endsWith(" ") ? text.replace(/^ /, "") : text;
    }

    /** @param {Element} parent */
    function add(parent) {
      if (parent.localName === "br") return void lines.push("");
      const style = getComputedStyle(parent);
      if (style.display === "none" || style.opacity === "0" || /^(noscript|iframe)$/.test(parent.localName)) return;
      const isBlock = !/^(inline|contents|table-cell|table-column|ruby)/.test(style.display);
      if (isBlock) endLine();
      const assigned = parent instanceof HTMLSlotElement ? parent.assignedNodes() : [];
      for (const child of assigned.length > 0 ? assigned : (parent.shadowRoot ?? parent).childNodes) {
        if (parent instanceof HTMLDetailsElement && !parent.open && child.nodeName !== "SUMMARY") continue;
        if (child instanceof Element) add(child);
        else if (child instanceof Text) addText(parent, style, child.data);
      }
      if (style.display === "table-cell" && !lines.at(-1)?.endsWith(" ")) lines[lines.length - 1] += " ";
      if (isBlock) endLine();
    }

    const shown = containerOf(element);
    if (shown.checkVisibility({ opacityProperty: true }) || getComputedStyle(shown).display === "contents") add(element);
    /** @param {string} text */
    const trim = (text) => text.replace(/^[ \n]+|[ \n]+$/g, "");
    return trim(lines.map(trim).join("\n")).replaceAll("\xa0", " ");
  }

  /** @param {ParentNode} root @param {string} strategy @param {string} value @param {boolean} wantsAll @returns {Node[]} */
  function search(root, strategy, value, wantsAll) {
    if (strategy.endsWith("link text"))
      return [...root.querySelectorAll("a")].filter((link) => (strategy === "link text" ? visibleText(link).trim() === value : visibleText(link).includes(value)));
    if (strategy !== "xpath") return wantsAll ? [...root.querySelectorAll(value)] : [root.querySelector(value) ?? []].flat();
    const found = document.evaluate(value, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, i) => /** @type {Node} */ (found.snapshotItem(i)));
  }

  /** @type {Record<string, (element: Control, name: string) => unknown>} */
  const states = {
    selected: (element) => (element.localName === "option" ? element.selected : /^(checkbox|radio)$/.test(element.type) && element.checked),
    attribute: (element, name) => (booleanAttributes.has(name.toLowerCase()) && element.hasAttribute(name) ? "true" : element.getAttribute(name)),
    // Selenium's users compare colours in this form.
    css: (element, name) => getComputedStyle(element).getPropertyValue(name).replace(/^rgb\((.*)\)$/, name.endsWith("color") ? "rgba($1, 1)" : "$&"),
    text: visibleText,
    name: (element) => element.tagName.toLowerCase(),
    rect(element) {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + scrollX, y: y + scrollY, width, height };
    },
    enabled: (element) => !element.matches(":disabled"),
    displayed: isDisplayed,
  };

  /** @param {Control} field @param {string} text @returns {string | null} the value that these keys would spell in an en-US browser */
  function wholeValue(field, text) {
    if (/[\ue000-\ue05d\n\t]/.test(text)) return null;
    if (field instanceof HTMLSelectElement)
      return [.../** @type {HTMLSelectElement} */ (field).options].find((option) => !option.disabled && option.text.toLowerCase().startsWith(text.toLowerCase()))?.value ?? null;
    if (field.localName !== "input" || !/^(date|time|datetime-local|month|week|color)$/.test(field.type)) return null;
    if (field.type === "date") return text.replace(/^(\d\d)[/-]?(\d\d)[/-]?(\d{4})$/, "$3-$1-$2");
    const [, hour, minute, half] = /^(\d\d):?(\d\d) ?([ap])m?$/i.exec(text) ?? [];
    return field.type === "time" && half ? `${String((Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)).padStart(2, "0")}:${minute}` : text;
  }

  Object.assign(skiff, {
    containerOf,
    /** @param {Control} element @param {string} state @param {string} name */
    elementState: (element, state, name) => states[state](element, name),
    pageSource: () => (document.contentType === "text/html" ? (document.documentElement?.outerHTML ?? "") : new XMLSerializer().serializeToString(document)),
    /** @param {Document} root @param {number} index */
    frameAt: (root, index) => root.querySelectorAll("iframe, frame")[index] ?? null,

    /** @param {ParentNode} root @param {string} strategy @param {string} value @param {boolean} wantsAll */
    locate(root, strategy, value, wantsAll) {
      let found;
      try {
        found = search(root, strategy, value, wantsAll);
      } catch (cause) {
        throw new Error(`InvalidParams: '${value}' is not a valid ${strategy}`, { cause });
      }
      if (!found.every((node) => node instanceof Element)) throw new Error(`InvalidParams: '${value}' selects something other than elements`);
      return wantsAll ? found : found.slice(0, 1);
    },

    /** @param {Control} element */
    controlKind: (element) => (element.localName === "input" ? element.type : containerOf(element) !== element && element.localName),

    /** @param {HTMLOptionElement} option a closed select has no list to aim at */
    clickOption(option) {
      const select = /** @type {HTMLSelectElement} */ (containerOf(option));
      /** @param {string[]} types */
      const point = (...types) => types.forEach((type) => select.dispatchEvent(new MouseEvent(type, { bubbles: true, composed: true, cancelable: true })));
      point("mouseover", "mousemove", "mousedown");
      select.focus();
      if (!option.matches(":disabled") && !select.matches(":disabled") && (select.multiple || !option.selected)) {
        option.selected = !option.selected;
        skiff.fire(select, "input", "change");
      }
      point("mouseup", "click");
    },

    /** @param {Control} field */
    canBeCleared: (field) =>
      field.isContentEditable ||
      (field.matches("input, textarea") && !field.matches(":disabled, [readonly]") && !/^(checkbox|radio|submit|reset|button|image|hidden)$/.test(field.type)),

    /** @param {Control} field */
    clearValue(field) {
      if (field.isContentEditable ? !field.hasChildNodes() : field.value === "" && field.validity.valid) return;
      field.focus();
      if (field.isContentEditable) field.replaceChildren();
      else field.value = "";
      if (!field.isContentEditable) skiff.fire(field, "change");
      field.blur();
    },

    /** @param {Control} element @param {string} text @returns {string | null} its new value, if it takes that whole */
    prepareForKeys(element, text) {
      if (element.isContentEditable || element.matches("textarea, input:not([type=checkbox], [type=radio], [type=submit], [type=button])")) skiff.focusForTyping(element);
      else skiff.focus(element);
      return wholeValue(element, text);
    },
  });
})();
