// Builds a PandaScript's globals, and gives the hooks by which its process runs it. This file is one
// expression with no semicolon after it.

/**
 * @typedef {object} Natives see src/engine/process/panda_script.cpp
 * @property {(request: string) => string} call
 * @property {(request: string, id: number) => void} start
 * @property {(method: string, params: string, text: string) => void} notify
 * @property {(promise: Promise<unknown>) => [unknown] | undefined} fulfilment
 */
/** @typedef {{name: string, positionals: string[], needsPage: boolean}} Method */
/** @typedef {{text?: string, error?: string, cause?: string}} Reply */
/** @typedef {{page: number, url: string, input: string}} GivenPage a loaded page, and its row of a batch */
/** @typedef {{id: number, state: "new" | "loading" | "ready" | "invalid" | "closed", load?: number}} Handle */

// prettier-ignore
(
  /**
   * @param {Natives} host
   * @param {string} settings
   */
  (host, settings) => {
    const { parse, stringify } = JSON;
    /** @type {{file: string, methods: Method[], onlyCompiles: boolean, given?: GivenPage}} */
    const { file, methods, onlyCompiles, given: givenPage } = parse(settings);

    /** @param {unknown} value */
    function asText(value) {
      try {
        return String(value);
      } catch {
        return "[object Object]";
      }
    }

    // Calling conventions

    /** @param {string} cause */
    const invalidArguments = (cause) => new TypeError("invalid arguments", { cause });
    /** @param {unknown} value @returns {value is Record<string, unknown>} */
    const isOptions = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

    /** @param {Method} method @param {unknown[]} given */
    function namedArguments({ name, positionals }, given) {
      const last = given.at(-1);
      const named = isOptions(last) ? parse(stringify(last)) : {};
      const values = isOptions(last) ? given.slice(0, -1) : given;
      const usage = `write ${name}(${[...positionals, "{ options }"].join(", ")})`;
      if (values.length > positionals.length || !isOptions(named)) throw invalidArguments(usage);
      values.forEach((value, index) => {
        const field = positionals[index];
        if (value === null) return;
        if (!["string", "number", "boolean"].includes(typeof value))
          throw invalidArguments(`${field} is ${value === undefined ? "undefined" : `of type ${typeof value}`}; ${usage}`);
        if (Object.keys(named).some((key) => key.toLowerCase() === field.toLowerCase()))
          throw invalidArguments(`${field} is given twice`);
        named[field] = value;
      });
      return named;
    }

    /** @param {unknown[]} given @returns {string} JSON */
    function schemaText(given) {
      let [schema] = given;
      const usage = "extract takes one schema, its JSON text, or { schema } with no other key";
      if (isOptions(schema) && Object.hasOwn(schema, "schema")) {
        if (Object.keys(schema).length > 1) throw invalidArguments(usage);
        schema = schema.schema;
      }
      if (given.length !== 1 || schema === null || !["string", "object"].includes(typeof schema))
        throw invalidArguments(usage);
      return typeof schema === "string" ? schema : stringify(schema);
    }

    // Pages

    /** @type {WeakMap<object, Handle>} */
    const handles = new WeakMap();
    /** @type {Map<number, (reply: Reply) => void>} the gotos in flight */
    const loads = new Map();
    /** @type {WeakMap<object, string>} the call that an error came from */
    const steps = new WeakMap();
    let lastId = 0;
    let stepCount = 0;
    let isEnding = false;

    /** @param {string} method @param {unknown} named */
    const nextStep = (method, named) => `step ${++stepCount}: ${method} ${stringify(named)}`;

    /** @param {Error} error @param {Reply} reply @param {string} step */
    function describe(error, { error: message, cause }, step) {
      steps.set(error, step);
      return Object.assign(error, { message }, cause && { cause });
    }

    /** @param {object} page */
    function handleOf(page) {
      const handle = handles.get(page);
      if (!handle) throw new TypeError("the method must be called on a Page");
      return handle;
    }

    /** @param {object} page @param {Method} method @param {unknown} named */
    function callTool(page, { name, needsPage }, named) {
      const { id, state } = handleOf(page);
      if (state === "invalid") throw new Error("page handle is no longer valid; its last goto failed, so goto again");
      if (state !== "ready" && (needsPage || state !== "new"))
        throw new Error("page is not navigated or has been closed; await page.goto(url) first");
      const step = nextStep(name, named);
      /** @type {Reply} */
      const reply = parse(host.call(stringify({ page: id, method: name, arguments: named })));
      if (reply.error !== undefined) throw describe(new Error(reply.error), reply, step);
      return reply.text ?? "";
    }

    /** @param {number | undefined} id @param {Reply} reply */
    function endLoad(id, reply) {
      if (id === undefined) return;
      loads.get(id)?.(reply);
      loads.delete(id);
    }

    /** @param {object} page @param {Method} method @param {unknown[]} given */
    function navigate(page, method, given) {
      // Made now, while the script's line is on the stack.
      const error = new Error();
      return new Promise((resolve, reject) => {
        const handle = handleOf(page);
        const named = namedArguments(method, given);
        const step = nextStep("goto", named);
        const afterFailure = handle.state === "new" || handle.state === "closed" ? handle.state : "invalid";
        endLoad(handle.load, { error: "navigation cancelled", cause: "another goto on this page replaced it" });
        const id = ++lastId;
        Object.assign(handle, { state: "loading", load: id });
        loads.set(id, (reply) => {
          handle.state = reply.error === undefined ? "ready" : afterFailure;
          if (reply.error === undefined) resolve(page);
          else reject(describe(error, reply, step));
        });
        if (isEnding) abandonLoads();
        else host.start(stringify({ page: handle.id, method: "goto", arguments: named }), id);
      });
    }

    function abandonLoads() {
      for (const id of [...loads.keys()])
        endLoad(id, { error: "navigation abandoned", cause: "the script ended first; await the goto" });
    }

    /** @param {object} page @param {Method} method @param {unknown[]} given */
    function extract(page, method, given) {
      const schema = schemaText(given);
      const isList = schema.trimStart().startsWith("[");
      const found = parse(callTool(page, method, { schema: isList ? `{"items":${schema}}` : schema }));
      return isList ? found.items : found;
    }

    /** @param {object} page @param {Method} method @param {unknown[]} given */
    function close(page, method, given) {
      const handle = handleOf(page);
      namedArguments(method, given);
      endLoad(handle.load, { error: "navigation cancelled", cause: "the page was closed" });
      handle.state = "closed";
      host.call(stringify({ page: handle.id, method: "close" }));
    }

    /** @type {typeof extract} */
    const callPlainly = (page, method, given) => callTool(page, method, namedArguments(method, given));

    /** @this {object} */
    function Page() {
      if (!new.target) throw new TypeError("Page must be called with new");
      handles.set(this, { id: ++lastId, state: "new" });
    }

    /** @param {object} owner @param {string} name @param {unknown} value */
    const define = (owner, name, value) =>
      Object.defineProperty(owner, name, { value, writable: true, configurable: true });

    for (const method of [...methods, { name: "close", positionals: [], needsPage: false }]) {
      const perform = { goto: navigate, extract, close }[method.name] ?? callPlainly;
      define(Page.prototype, method.name, /** @this {object} @param {unknown[]} given */ function (...given) {
        return perform(this, method, given);
      });
    }

    // Output

    /** @param {boolean} isError @returns {(...parts: unknown[]) => void} */
    const printer = (isError) => (...parts) =>
      host.notify("script.print", `{"isError":${isError}}`, `${parts.map(asText).join(" ")}\n`);
    const log = printer(false);
    const warn = printer(true);

    /** @param {unknown} value */
    function printResult(value) {
      if (value === undefined) return;
      try {
        log(typeof value === "object" ? stringify(value) : value);
      } catch {
        log(value);
      }
    }

    /** @param {string} stack */
    function lineIn(stack) {
      const frames = stack.slice(stack.indexOf("\n    at "));
      return Number(new RegExp(`[ (]${RegExp.escape(file)}:(\\d+):`).exec(frames)?.[1] ?? 0);
    }

    /** @param {unknown} thrown @param {number} line where it was thrown, or 0 */
    function failure(thrown, line) {
      if (!(thrown instanceof Error)) return { error: asText(thrown), line };
      const cause = thrown.cause === undefined ? undefined : asText(thrown.cause);
      return { error: asText(thrown.message), line: lineIn(asText(thrown.stack)) || line, cause, step: steps.get(thrown) };
    }

    // Running

    /** @type {Map<Promise<unknown>, [thrown: unknown, line: number]>} */
    const unhandled = new Map();
    /** @type {Promise<unknown> | undefined} */
    let main;
    /** @type {ReturnType<typeof failure> | undefined} */
    let fatal;

    function end() {
      const failures = [...unhandled.values()].map((each) => failure(...each));
      const warnings = failures.filter(({ error }) => error === "navigation abandoned");
      fatal ??= failures.find(({ error }) => !["navigation abandoned", "navigation cancelled"].includes(error));
      if (main && !fatal) (givenPage ? sendResult : printResult)(host.fulfilment(main)?.[0]);
      host.notify("script.end", stringify(fatal ?? { warnings }), "");
    }

    /** @param {unknown} value */
    function sendResult(value) {
      try {
        host.notify("script.result", "{}", stringify(value) ?? "null");
      } catch (error) {
        fatal = { error: `the result is not JSON: ${asText(error)}`, line: 0 };
      }
    }

    if (givenPage) {
      const page = Object.create(Page.prototype);
      handles.set(page, { id: givenPage.page, state: "ready" });
      define(globalThis, "page", page);
      define(globalThis, "url", givenPage.url);
      define(globalThis, "input", parse(givenPage.input || "null"));
    }
    define(globalThis, "Page", Page);
    define(globalThis, "console", { log, info: log, debug: log, warn, error: warn });
    Reflect.deleteProperty(globalThis, "WebAssembly");

    return {
      /** @param {() => Promise<unknown>} body */
      run(body) {
        if (!onlyCompiles) main = body();
      },
      /** @param {unknown} error @param {number} line */
      refuse(error, line) {
        fatal = failure(error, line);
      },
      /** @param {number} id @param {string} reply */
      replied: (id, reply) => endLoad(id, parse(reply)),
      /** @param {Promise<unknown>} promise @param {unknown} reason @param {unknown} source @param {number} line */
      rejected: (promise, reason, source, line) => unhandled.set(promise, [reason, source === file ? line : 0]),
      /** @param {Promise<unknown>} promise */
      handled: (promise) => unhandled.delete(promise),

      /** @returns {boolean} whether there are new jobs to run */
      afterJobs() {
        if (isEnding) {
          end();
          return false;
        }
        const thrown = main && unhandled.get(main);
        if (thrown) fatal = failure(...thrown);
        if (main && !thrown && !host.fulfilment(main)) {
          if (loads.size > 0) return false;
          fatal = { error: "the script awaits a promise that nothing can settle", line: 0 };
        }
        isEnding = true;
        abandonLoads();
        return true;
      },
    };
  }
)
