// The `extract` tool's reader, called on the document in the driver's isolated world. This file is one
// expression with no semicolon after it.
// prettier-ignore
(
  /**
   * @this {Document}
   * @param {Record<string, unknown>} schema
   */
  function (schema) {
    /** @typedef {Document | Element} Scope */
    /** @typedef {{selector?: unknown, attr?: unknown, fields?: unknown, limit?: unknown}} Spec */

    /**
     * @param {Scope} scope
     * @param {unknown} selector
     * @param {string} key
     * @returns {Element[]}
     */
    function matches(scope, selector, key) {
      if (selector === undefined || selector === null || selector === "")
        return [scope instanceof Document ? scope.documentElement : scope];
      if (typeof selector !== "string") throw new Error(`the selector of '${key}' must be a string`);
      const [first, ...inner] = selector.split(" >>> ");
      try {
        return inner.reduce(
          (found, part) => found.flatMap((element) => {
            const root = element.shadowRoot ?? /** @type {HTMLIFrameElement} */ (element).contentDocument;
            return [...(root?.querySelectorAll(part) ?? [])];
          }),
          [...scope.querySelectorAll(first)],
        );
      } catch {
        throw new Error(`the selector of '${key}' is not valid CSS: ${selector}`);
      }
    }

    /**
     * @param {Element} element
     * @param {Spec} spec
     */
    function read(element, { attr, fields }) {
      if (fields && typeof fields === "object") return readFields(element, fields);
      if (typeof attr !== "string") return element.textContent.trim();
      const value = element.getAttribute(attr);
      if (value === null || (attr !== "href" && attr !== "src")) return value;
      return URL.parse(value, element.baseURI)?.href ?? value;
    }

    /**
     * @param {Scope} scope
     * @param {object} fields
     * @returns {Record<string, unknown>}
     */
    function readFields(scope, fields) {
      return Object.fromEntries(Object.entries(fields).map(([key, given]) => {
        const item = Array.isArray(given) ? given[0] : given;
        /** @type {Spec} */
        const spec = typeof item === "string" ? { selector: item } : item;
        if (!spec || typeof spec !== "object" || Array.isArray(spec))
          throw new Error(`'${key}' must be a selector, {selector, attr or fields}, or an array of one of those`);
        const found = matches(scope, spec.selector, key);
        if (!Array.isArray(given)) return [key, found.length > 0 ? read(found[0], spec) : null];
        const limit = typeof spec.limit === "number" ? Math.max(spec.limit, 0) : Infinity;
        return [key, found.slice(0, limit).map((element) => read(element, spec))];
      }));
    }

    return JSON.stringify(readFields(this, schema));
  }
)
