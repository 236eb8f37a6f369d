// What the governed tools ask of a page. It adds to the driver's helpers.
(() => {
  /** @typedef {{way: "text" | "options" | "toggle", value: any} | {problem: string}} Plan */
  /** @typedef {{name: string, type: string, data: string}[]} Files */
  const { skiff } = /** @type {any} */ (globalThis);
  /** @type {(node: Node) => HTMLInputElement} */
  const controlOf = skiff.controlOf;

  const textTypes = /^(text|search|url|tel|email|password)$/;
  const formattedTypes = /^(number|date|time|datetime-local|month|week|color|range)$/;
  const toggleKinds = /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/;

  /** @param {Element} field */
  const typeOf = (field) => (field instanceof HTMLInputElement ? field.type : "");
  /** @param {HTMLElement} field */
  const takesText = (field) => textTypes.test(typeOf(field)) || field.localName === "textarea" || field.isContentEditable;

  /** @param {HTMLSelectElement} select @param {unknown} value @returns {Plan} */
  function planOptions(select, value) {
    const wanted = [value].flat().map(String);
    if (!select.multiple && wanted.length !== 1) return { problem: wanted.length === 0 ? "option_missing" : "multiple_values" };
    const chosen = [];
    for (const text of wanted) {
      const matches = [...select.options].filter((option) => option.value === text || option.text === text.trim());
      if (matches.length === 0) return { problem: "option_missing" };
      if (new Set(matches.map((option) => option.value)).size > 1) return { problem: "option_ambiguous" };
      if (matches[0].matches(":disabled")) return { problem: "option_disabled" };
      chosen.push(matches[0].value);
    }
    return select.multiple ? { way: "options", value: chosen } : { way: "text", value: chosen[0] };
  }

  /** @param {HTMLInputElement} field @param {string} text @returns {Plan} */
  function planFormatted(field, text) {
    const trial = document.createElement("input");
    for (const name of ["type", "min", "max", "step"]) if (field.hasAttribute(name)) trial.setAttribute(name, field.getAttribute(name) ?? "");
    trial.value = text;
    const isKept = /^(color|range)$/.test(field.type) ? trial.value === text.toLowerCase() : text === "" || trial.value !== "";
    return isKept ? { way: "text", value: trial.value } : { problem: "format" };
  }

  /** @param {Files} files */
  function toTransfer(files) {
    const transfer = new DataTransfer();
    for (const { name, type, data } of files) transfer.items.add(new File([Uint8Array.fromBase64(data)], name, { type }));
    return transfer;
  }

  /** @param {string} text a mask that only adds spaces and signs undoes nothing */
  const essenceOf = (text) => text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

  Object.assign(skiff, {
    windowFacts: () => ({ width: innerWidth, height: innerHeight, pixelRatio: devicePixelRatio }),
    isAnimating: () =>
      document.getAnimations().some((each) => each.playState === "running" && each.effect?.getComputedTiming().endTime !== Infinity),
    /** @param {Node} node */
    isShown: (node) => skiff.elementOf(node).checkVisibility({ visibilityProperty: true }),
    /** @param {Node} node from the innermost scroller out to the window */
    scrollOffsets: (node) =>
      [...skiff.selfAndAncestors(node)].map((at) => [at.scrollLeft, at.scrollTop]).concat([[scrollX, scrollY]]).map(([x, y]) => ({ x: Math.round(x), y: Math.round(y) })),

    /** @param {Node} node */
    hasFocus(node) {
      const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
      return root.activeElement === node && (window === top || document.hasFocus());
    },
    /** @param {Node} node */
    takesKeys: (node) => takesText(controlOf(node)) || typeOf(controlOf(node)) === "number",

    /** @param {Node} node */
    fieldAttributes(node) {
      const field = controlOf(node);
      if (/^i?frame$/.test(field.localName)) return { isFrame: true };
      const isField = takesText(field) || formattedTypes.test(typeOf(field)) || field.matches("select, [role=textbox], [role=searchbox]");
      return isField ? Object.fromEntries(["type", "autocomplete", "name", "id"].map((name) => [name, field.getAttribute(name)])) : {};
    },

    /** @param {Node} node @param {unknown} value @returns {Plan} */
    planFill(node, value) {
      const field = controlOf(node);
      if (field instanceof HTMLSelectElement) return typeof value === "boolean" ? { problem: "option_missing" } : planOptions(field, value);
      if (toggleKinds.test(typeOf(field) || (field.getAttribute("role") ?? ""))) {
        if (typeof value !== "boolean") return { problem: "not_boolean" };
        const { isRadio, checked } = skiff.checkedState(field);
        return isRadio && checked && !value ? { problem: "wrong_tool" } : { way: "toggle", value };
      }
      const isFormatted = formattedTypes.test(typeOf(field));
      if (!isFormatted && !takesText(field)) return { problem: "wrong_tool" };
      if (Array.isArray(value)) return { problem: "multiple_values" };
      if (typeof value === "boolean") return { problem: "format" };
      return isFormatted ? planFormatted(field, String(value)) : { way: "text", value: String(value) };
    },

    /** @param {Node} node @param {{way: string, value: any}} plan */
    holdsPlanned(node, { way, value }) {
      const field = controlOf(node);
      if (way === "toggle") return skiff.checkedState(field).checked === value;
      if (field instanceof HTMLSelectElement) {
        const wanted = [value].flat();
        return [...field.options].every((option) => !option.selected || wanted.includes(option.value)) && field.selectedOptions.length >= new Set(wanted).size;
      }
      const held = field.isContentEditable ? field.innerText : field.value;
      return held === value || (essenceOf(held) === essenceOf(value) && (essenceOf(value) !== "" || value.trim() === ""));
    },

    /** @param {Node} node @param {string[]} values */
    chooseOptions(node, values) {
      const select = /** @type {HTMLSelectElement} */ (skiff.controlOf(node));
      select.focus();
      for (const option of select.options) option.selected = values.includes(option.value);
      skiff.fire(select, "input", "change");
    },

    /** @param {Node} node */
    formOf: (node) => (controlOf(node).form === undefined ? controlOf(node).closest("form") : controlOf(node).form),
    /** @param {Node} node a control of a form */
    wouldPassValidation(node) {
      const button = controlOf(node);
      const validates = /^(submit|image)$/.test(button.type) && !button.formNoValidate && !button.form?.noValidate;
      return !validates || !button.form?.matches(":invalid");
    },

    /** @param {Node} node @param {Files} files */
    chooseFiles(node, files) {
      controlOf(node).files = toTransfer(files).files;
      skiff.fire(controlOf(node), "input", "change");
    },

    /** @param {Node} node @param {Files} files @param {number} clientX @param {number} clientY */
    dropFiles(node, files, clientX, clientY) {
      const target = skiff.elementOf(node);
      const init = { dataTransfer: toTransfer(files), clientX, clientY, bubbles: true, cancelable: true, composed: true };
      /** @param {string} type */
      const isCancelled = (type) => !target.dispatchEvent(new DragEvent(type, init));
      isCancelled("dragenter");
      const isTaken = isCancelled("dragover");
      isCancelled(isTaken ? "drop" : "dragleave");
      const isInput = !isTaken && typeOf(target) === "file" && !target.disabled && (target.multiple || files.length === 1);
      if (isInput) skiff.chooseFiles(target, files);
      return isTaken || isInput;
    },
  });
})();
