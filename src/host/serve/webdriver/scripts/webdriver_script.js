// Runs a WebDriver client's function in the page's own world. The host appends the arguments, so this file is one
// expression with no semicolon after it.
// prettier-ignore
(
  /**
   * @param {Function} script
   * @param {{isAsync: boolean, nodeKey: string, window: string, values: unknown[]}} settings
   * @param {Node[]} given the nodes that `values` refer to
   * @returns {Promise<string | unknown[]>} the result as JSON, followed by its nodes if it has any
   */
  async (script, { isAsync, nodeKey, window: handle, values }, ...given) => {
    const windowKey = "window-fcc6-11e5-b4f8-330a88ab9d7f";

    /** @param {any} value @returns {unknown} */
    function revive(value) {
      if (typeof value !== "object" || value === null) return value;
      if (nodeKey in value) return given[value[nodeKey]];
      if (value[windowKey] === handle) return top;
      for (const key of Object.keys(value)) value[key] = revive(value[key]);
      return value;
    }

    /** @type {Node[]} */
    const nodes = [];
    /** @type {object[]} */
    const path = [];

    /** By hand, because some libraries give arrays a toJSON of their own. @param {any} value @returns {string} */
    function write(value) {
      if (value === null || (typeof value !== "object" && typeof value !== "function")) return JSON.stringify(value) ?? "null";
      if (value === top) return `{"${windowKey}":"${handle}"}`;
      if (value.nodeType === 1 || (value.nodeType === 11 && value.host)) {
        if (!value.isConnected) throw new Error("stale element reference");
        return `{"${nodeKey}":${nodes.push(value) - 1}}`;
      }
      if (path.includes(value)) throw new TypeError("circular reference");
      path.push(value);
      const isList = Array.isArray(value) || /^\[object (Arguments|NodeList|DOMTokenList|FileList|HTML\w*Collection)\]$/.test(Object.prototype.toString.call(value));
      const parts = [];
      if (isList) for (let i = 0; i < value.length; i++) parts.push(write(value[i]));
      else if (typeof value.toJSON === "function") parts.push(write(value.toJSON()));
      else for (const key in value) parts.push(`${JSON.stringify(key)}:${write(value[key])}`);
      path.pop();
      return isList ? `[${parts.join()}]` : typeof value.toJSON === "function" ? parts[0] : `{${parts.join()}}`;
    }

    const revived = /** @type {unknown[]} */ (revive(values));
    const text = write(await (isAsync ? new Promise((resolve, reject) => script.call(window, ...revived, resolve).catch(reject)) : script.apply(window, revived)));
    return nodes.length > 0 ? [text, ...nodes] : text;
  }
)
