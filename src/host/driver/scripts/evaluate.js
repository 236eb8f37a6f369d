// Runs a user's script in the page's own world. The host appends the arguments, so this file is one
// expression with no semicolon after it.
// prettier-ignore
(
  /**
   * @param {string} source
   * @param {string} store
   */
  async (source, store) => {
    const page = /** @type {typeof globalThis & {lp?: unknown}} */ (globalThis);
    const run = eval;

    /** @param {string} code compiled, but stopped before its first statement */
    const compiles = (code) => {
      try {
        run(`throw 0; ${code}`);
      } catch (thrown) {
        return thrown === 0;
      }
    };

    // `await (x)` is also a valid call in a classic script, but in a static block neither word is allowed.
    const needsFunction = () => {
      if (/\bawait\b/.test(source)) return !compiles(`(class { static { ${source}\n} })`);
      return /\breturn\b/.test(source) && !compiles(source);
    };

    if (store !== "null") page.lp = JSON.parse(store);
    let value = run(needsFunction() ? `(async () => { ${source}\n})()` : source);
    const isAsync = typeof value?.then === "function";
    if (isAsync) value = await value;

    const isObject = typeof value === "object" && !(value instanceof Error);
    const isJson = isObject || typeof value === "boolean" || Number.isFinite(value);
    const text = isAsync && value === undefined ? "" : isJson ? JSON.stringify(value) : String(value);
    const isString = typeof value === "string";
    return { text, isJson, isString, store: store === "null" ? store : JSON.stringify(page.lp) };
  }
)
