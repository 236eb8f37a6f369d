// What the numbered tools say of one element: its kind, name, target and state. It adds to the driver's helpers.
(() => {
  const buttonRoles = /^(button|tab|menuitem(checkbox|radio)?|option|slider|spinbutton|gridcell|treeitem)$/;
  const unreadTags = /^(head|script|style|noscript|template|svg|canvas|object|embed|datalist)$/;
  const trackingParameter = /^(utm_.*|trk.*|ref|ref_src|fbclid|gclid|mc_cid|mc_eid|_ga|igshid|si)$/;
  /** @type {Record<string, string>} */
  const kindsByRole = {
    __proto__: /** @type {any} */ (null),
    link: "link",
    textbox: "input:text",
    searchbox: "input:text",
    combobox: "select",
    checkbox: "checkbox",
    switch: "checkbox",
    radio: "radio",
  };

  // A frame's elements are of other classes, so tags tell them apart.
  /** @typedef {any} Item an element of any kind, in any frame */

  /** @param {string} text @param {number} count in code points */
  const cut = (text, count) => (text.length <= count ? text : Array.from(text.slice(0, 2 * count)).slice(0, count).join(""));
  /** @param {string | null | undefined} text */
  const collapse = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  /** @param {Element} element */
  const roleOf = (element) => (element.getAttribute("role") ?? "").trim().toLowerCase().split(/\s+/)[0];
  /** @param {Item} element @returns {CSSStyleDeclaration} */
  const styleOf = (element) => element.ownerDocument.defaultView.getComputedStyle(element);
  /** @param {string} display */
  const isInline = (display) => display === "inline" || display === "contents" || display.startsWith("ruby");

  /** @param {Item} node @returns {Item[]} its children as they are rendered */
  function childrenOf(node) {
    if (node.localName === "details" && !node.open) return [...node.children].filter((child) => child.localName === "summary").slice(0, 1);
    const assigned = node.localName === "slot" ? node.assignedNodes() : [];
    return assigned.length > 0 ? assigned : [...(node.shadowRoot ?? node).childNodes];
  }

  /** @param {Item} element @returns {CSSStyleDeclaration | null} null if nothing of it is read */
  function renderedStyle(element) {
    const style = unreadTags.test(element.localName) ? null : styleOf(element);
    return style?.display === "none" ? null : style;
  }

  /** @param {Item} element @param {(element: Item) => boolean} [skips] */
  function rawText(element, skips) {
    const style = renderedStyle(element);
    if (!style || /^(select|textarea|iframe)$/.test(element.localName)) return " ";
    if (element.localName === "br") return "\n";
    const isShown = style.visibility === "visible";
    let text = "";
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.TEXT_NODE && isShown) text += child.data;
      if (child.nodeType === Node.ELEMENT_NODE) text += skips?.(child) ? " " : rawText(child, skips);
    }
    return isInline(style.display) ? text : `\n${text}\n`;
  }
  /** @param {Item} element @param {(element: Item) => boolean} [skips] */
  const visibleText = (element, skips) => collapse(rawText(element, skips));

  /** @param {Item} input */
  function isHiddenToggle(input) {
    if (input?.localName !== "input" || !/^(checkbox|radio)$/.test(input.type)) return false;
    const box = input.getBoundingClientRect();
    return box.width < 2 || box.height < 2 || box.right < 0 || styleOf(input).visibility !== "visible";
  }
  /** @param {Item} element @returns {Item} a label stands for the hidden checkbox or radio that it labels */
  const controlOf = (element) => (element.localName === "label" && isHiddenToggle(element.control) ? element.control : element);

  /** @param {Item} element @returns {string} the kind that its markup declares, or "" */
  function declaredKind(element) {
    const tag = element.localName;
    if (/^(true|plaintext-only|)$/i.test(element.getAttribute("contenteditable") ?? "no")) return "editable";
    if (tag === "input") {
      if (element.type === "hidden") return "";
      if (/^(submit|button|reset|image)$/.test(element.type)) return "button";
      if (!/^(checkbox|radio)$/.test(element.type)) return `input:${element.type}`;
      const isLeftToLabel = isHiddenToggle(element) && [...element.labels].some((label) => label.checkVisibility());
      return isLeftToLabel ? "" : element.type;
    }
    if (tag === "textarea" || tag === "select") return tag;
    if (tag === "label" && element.control) return controlOf(element) === element ? "" : element.control.type;
    if (tag === "a" && element.hasAttribute("href")) return "link";
    const role = roleOf(element);
    if (role in kindsByRole) return kindsByRole[role];
    const listens = (element.hasAttribute("onclick") || element.hasAttribute("onmousedown")) && !/^(html|body)$/.test(tag);
    return tag === "button" || tag === "summary" || buttonRoles.test(role) || listens ? "button" : "";
  }

  /** @param {Item} element @param {CSSStyleDeclaration} style */
  function looksClickable(element, style) {
    if (style.cursor !== "pointer" || element.closest("label")?.control) return false;
    if (element.hasAttribute("tabindex") && element.tabIndex !== -1) return true;
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && width < 400 && height < 120 && visibleText(element) !== "";
  }

  /** @param {Item} element @returns {boolean} */
  const holdsControls = (element) =>
    childrenOf(element).some((child) => child.nodeType === Node.ELEMENT_NODE && renderedStyle(child) && (declaredKind(child) || holdsControls(child)));

  /** @param {Item} element @param {CSSStyleDeclaration} style @returns {string} "" if it gets no number */
  function kindOf(element, style) {
    if (style.visibility !== "visible") return "";
    const kind = declaredKind(element) || (looksClickable(element, style) ? (element.localName === "a" ? "link" : "button") : "");
    if (!kind || kind === "editable" || /^(input|select|textarea|label)$/.test(element.localName) || !holdsControls(element)) return kind;
    // A link with words of its own would be lost if only the button inside it had a number.
    const isNative = /^(a|button|summary)$/.test(element.localName);
    return isNative && visibleText(element, (child) => declaredKind(child) !== "") !== "" ? kind : "";
  }

  /** @param {Item} element @param {string} attribute a list of ids */
  const referredText = (element, attribute) =>
    collapse((element.getAttribute(attribute) ?? "").split(/\s+/).map((/** @type {string} */ id) => element.getRootNode().getElementById(id)?.textContent).join(" "));
  /** @param {Item} element */
  const ariaName = (element) => collapse(element.getAttribute("aria-label")) || referredText(element, "aria-labelledby");
  /** @param {Item} label */
  const labelText = (label) => visibleText(label, (child) => child === label.control) || collapse(label.checkVisibility() ? "" : label.textContent);

  /** @param {Item} element @param {string} kind */
  function nameOf(element, kind) {
    const control = controlOf(element);
    const isInputButton = kind === "button" && element.localName === "input";
    const holdsValue = kind === "editable" || kind.startsWith("input:");
    return (
      ariaName(control) ||
      collapse([...(control.labels ?? [])].map(labelText).join(" ")) ||
      (isInputButton ? collapse(element.value) : holdsValue ? "" : visibleText(element)) ||
      collapse(element.getAttribute("title")) ||
      collapse(element.getAttribute("alt") ?? element.querySelector("img[alt]:not([alt=''])")?.alt ?? element.querySelector("svg title")?.textContent) ||
      collapse(element.getAttribute("placeholder")) ||
      collapse(control.getAttribute("name"))
    );
  }

  /** @param {Item} label whether its text is all there in its field's name */
  function namesItsField(label) {
    const { control } = label;
    return Boolean(control?.checkVisibility()) && !ariaName(control) && declaredKind(control) !== "" && labelText(label).length <= 80;
  }

  /** @param {string} href */
  function shortLink(href) {
    const url = URL.parse(href);
    if (!url || !/^https?:$/.test(url.protocol)) return href;
    const kept = url.search.slice(1).split("&").filter((pair) => pair && !trackingParameter.test(pair.split("=")[0]));
    return (url.hostname === location.hostname ? "" : url.hostname) + url.pathname + (kept.length > 0 ? `?${kept.join("&")}` : "");
  }

  /** @param {Item} element @param {string} kind */
  function targetOf(element, kind) {
    if (kind === "link") return cut(shortLink(element.href ?? ""), 80);
    if (kind === "editable") return cut(visibleText(element), 200);
    if (element.localName === "select") return cut([...element.selectedOptions].map((option) => collapse(option.label)).join(", "), 80);
    if (kind === "input:password") return element.value && "••••";
    if (!/^(input:|textarea|select)/.test(kind)) return "";
    return cut(typeof element.value === "string" ? element.value : visibleText(element), 80);
  }

  /** @param {Item} element @param {string} name */
  function hintOf(element, name) {
    if (element.localName !== "select") {
      const placeholder = collapse(element.getAttribute("placeholder"));
      return placeholder === name ? "" : cut(placeholder, 120);
    }
    const first = [...element.options].slice(0, 8).map((option) => cut(collapse(option.label), 30));
    return cut(first.join(" | ") + (element.options.length > 8 ? " | …" : ""), 120);
  }

  /** @param {Item} radio */
  function choiceOf(radio) {
    const group =
      radio.localName === "input"
        ? [...radio.getRootNode().querySelectorAll("input[type=radio]")].filter((other) => radio.name && other.name === radio.name && other.form === radio.form)
        : [...(radio.closest("[role=radiogroup]")?.querySelectorAll("[role=radio]") ?? [])];
    return group.length > 1 ? `choice ${group.indexOf(radio) + 1} of ${group.length}` : "";
  }

  /** @param {Item} control an empty field that is merely required is not yet wrong */
  function invalidityOf(control) {
    const isMarked = !/^(false|)$/.test(control.getAttribute("aria-invalid") ?? "");
    const breaksRule = control.willValidate && !control.validity.valid && (!control.validity.valueMissing || control.validity.customError);
    if (!isMarked && !breaksRule) return "";
    const message =
      (control.validity?.customError && collapse(control.validationMessage)) ||
      referredText(control, "aria-errormessage") ||
      (isMarked ? referredText(control, "aria-describedby") : "");
    return message ? `invalid: ${cut(message, 120)}` : "invalid";
  }

  /** @param {Item} element @param {string} kind */
  function describe(element, kind) {
    const control = controlOf(element);
    /** @param {string} name */
    const aria = (name) => control.getAttribute(`aria-${name}`);
    const name = nameOf(element, kind);
    const isChecked = control.localName === "input" ? control.checked : aria("checked") === "true";
    const expanded = element.localName === "summary" ? String(element.parentNode.open) : aria("expanded");
    return {
      kind,
      text: cut(name, 80),
      target: targetOf(element, kind),
      link: kind === "link" ? cut(element.href ?? "", 80) : "",
      checked: kind === "checkbox" || kind === "radio" ? (isChecked ? "checked" : "unchecked") : "",
      choice: kind === "radio" ? choiceOf(control) : "",
      disabled: control.matches(":disabled") || aria("disabled") === "true" ? "disabled" : "",
      required: control.required === true || aria("required") === "true" ? "required" : "",
      readonly: control.readOnly === true || aria("readonly") === "true" ? "readonly" : "",
      invalid: invalidityOf(control),
      group: [
        expanded === "true" ? "expanded" : expanded === "false" && "collapsed",
        aria("selected") === "true" && "selected",
        !/^(false|)$/.test(aria("current") ?? "") && "current",
        aria("pressed") === "true" && "pressed",
      ].filter(Boolean),
      hint: hintOf(element, name),
    };
  }

  const facts = { cut, collapse, roleOf, styleOf, isInline, childrenOf, renderedStyle, rawText, visibleText };
  /** @type {any} */ (globalThis).skiff.elementFacts = { ...facts, declaredKind, kindOf, holdsControls, namesItsField, describe };
})();
