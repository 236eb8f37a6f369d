// The Runtime domain and the developer tools that stand on V8, against Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";

import { CdpSocket } from "../../support/cdp_socket.js";
import { differential } from "../../support/differential.js";
import { startServe } from "../../support/serve.js";

const compare = differential();
// Chromium holds a thrown value under a new id each time that it names it, and numbers scripts of its own.
const options = { omit: ["objectId", "scriptId", "exceptionId", "uniqueId", "executionContextUniqueId"] };

async function start(page, markup = '<p id="note" class="a b">Text<!--x--></p>') {
  await page.open(markup);
  await page.setUp("Runtime.enable");
}
const hold = async (page, expression, more) => (await page.setUp("Runtime.evaluate", { expression, ...more })).result.objectId;

compare(
  "values are described and previewed",
  async (page) => {
    await start(page);
    for (const expression of [
      ...["undefined", "null", "1.5", "-0", "NaN", "2n", "'text'", "Symbol('s')", "(a) => a", "class A {}", "Object.create(null)"],
      ...["[, 1, undefined, 2n]", "Array(200).fill(0)", "new Uint8Array(2)", "(function () { return arguments })(1)", "new ArrayBuffer(2)"],
      ...["new Map([[1, { a: 2 }]])", "new Set('abcdefg')", "new Map([[1, 2]]).entries()", "Promise.resolve(1)", "new Proxy([1], {})"],
      ...["new Number(1)", "new String('ab')", "/a/g", "new Date(0)", "new (class Late extends Error {})('m')"],
      "({ get a() {}, f() {}, [Symbol('s')]: 1, n: null, s: 'x'.repeat(120) })",
      "({ a: 1, b: [2], c: {}, d: note, e: 5, f: 6 })",
      "document.querySelectorAll('p')",
    ]) {
      await page.call("Runtime.evaluate", { expression, generatePreview: true });
    }
    for (const expression of ["window", "new DOMException('m', 'N')", "document.doctype", "note", "note.firstChild", "note.lastChild", "note.classList"]) {
      await page.call("Runtime.evaluate", { expression });
    }
  },
  options,
);

compare(
  "values are returned whole",
  async (page) => {
    await start(page);
    for (const expression of ["[NaN, -0, undefined, () => 1, new Date(0)]", "({ a: { 1: 'b' }, u: undefined })", "Symbol()", "({ a: 1n })", "window"]) {
      await page.call("Runtime.evaluate", { expression, returnByValue: true });
    }
    const cyclic = "a = { n: NaN, b: 1n, d: new Date(0), r: /a/g, m: new Map([[1, 2], ['k', 3]]), s: new Set([1]), f() {}, l: [null] }; a.a = a";
    for (const [expression, serializationOptions] of [
      [cyclic, { serialization: "deep" }],
      ["[note, document.querySelectorAll('body')]", { serialization: "deep" }],
      ["[[[1]]]", { serialization: "deep", maxDepth: 1 }],
      ["[1]", { serialization: "json" }],
      ["[1]", { serialization: "other" }],
    ]) {
      await page.call("Runtime.evaluate", { expression, serializationOptions });
    }
  },
  options,
);

compare(
  "exceptions, rejections and evaluate's options",
  async (page) => {
    await start(page);
    for (const expression of ["throw 1", "throw { a: 1 }", "a b", "function f() {\n  null.x }\nf()", "Promise.reject(new Error('no'))", "Promise.reject(1)"]) {
      await page.call("Runtime.evaluate", { expression, awaitPromise: true });
    }
    for (const params of [
      { expression: "for (;;);", timeout: 20 },
      { expression: "await 1", replMode: true },
      { expression: "[$('p').id, $$('p').length, $x('count(//p)'), $x('//p').length].join()", includeCommandLineAPI: true },
      { expression: "typeof $" },
      { expression: "navigator.userActivation.isActive", userGesture: true },
      { expression: "1", contextId: 99 },
      { expression: "1", uniqueContextId: "9.9" },
      { expression: "1", uniqueContextId: "9.9", contextId: 1 },
    ]) {
      await page.call("Runtime.evaluate", params);
    }
    await page.call("Runtime.getExceptionDetails", { errorObjectId: await hold(page, "new Error('kept')") });
  },
  options,
);

compare(
  "functions are called on held objects, until those are released",
  async (page) => {
    await start(page);
    const objectId = await hold(page, "({ base: 1 })", { objectGroup: "mine" });
    const other = await hold(page, "[5]");
    const call = (params) => page.call("Runtime.callFunctionOn", { objectId, functionDeclaration: "function () { return this.base }", ...params });
    await call({
      functionDeclaration: "async function (...given) { return [this.base, ...given.map(String)] }",
      arguments: [{ value: { a: 1 } }, { unserializableValue: "-Infinity" }, { unserializableValue: "3n" }, { objectId: other }, {}],
      awaitPromise: true,
      returnByValue: true,
    });
    await call({ functionDeclaration: "1" });
    await call({ functionDeclaration: "() => { throw new RangeError('far') }" });
    await call({ objectId: undefined });
    await call({ executionContextId: 1 });
    const { executionContextId: contextId } = await page.setUp("Page.createIsolatedWorld", { frameId: page.targetId });
    await call({ arguments: [{ objectId: await hold(page, "({})", { contextId }) }] });
    await page.call("Runtime.releaseObjectGroup", { objectGroup: "mine" });
    await call();
    await page.call("Runtime.releaseObject", { objectId: other });
    await call({ objectId: other });
    await page.call("Runtime.releaseObject", { objectId: "nonsense" });
    const stale = await hold(page, "({})");
    await page.open("<p>");
    await call({ objectId: stale });
  },
  options,
);

compare(
  "promises are awaited, and block nothing",
  async (page) => {
    await start(page, "<iframe></iframe>");
    const waiting = page.call("Runtime.awaitPromise", { promiseObjectId: await hold(page, "new Promise((resolve) => (window.go = resolve))"), returnByValue: true });
    await page.effect("typeof go");
    await page.evaluate("go({ done: true })");
    await waiting;
    await page.call("Runtime.awaitPromise", { promiseObjectId: await hold(page, "({})") });
    const never = page.call("Runtime.evaluate", { expression: "window.kept = new Promise(() => {})", awaitPromise: true });
    await page.evaluate("1");
    await page.open("<p>");
    await never;
  },
  options,
);

compare(
  "properties are listed",
  async (page) => {
    await start(page);
    for (const expression of ["({ a: 1, get b() {}, [Symbol('c')]: 3 })", "[7]", "Promise.resolve(1)", "new Proxy({}, {})", "new Number(1)", "new Map([[1, 2]])"]) {
      await page.call("Runtime.getProperties", { objectId: await hold(page, expression), ownProperties: true });
    }
    const show = ({ result }) => result.map(({ name, isOwn, enumerable }) => [name, isOwn, enumerable]);
    await page.call("Runtime.getProperties", { objectId: await hold(page, "document.querySelectorAll('p')"), ownProperties: true }, { show });
    const objectId = await hold(page, "({ __proto__: { __proto__: null, inherited: 1, get g() {} }, own: 2, 0: 3 })");
    for (const params of [{}, { accessorPropertiesOnly: true }, { nonIndexedPropertiesOnly: true }]) {
      await page.call("Runtime.getProperties", { objectId, ...params }, { show });
    }
    await page.call("Runtime.getProperties", { objectId: await hold(page, "Symbol()") });
  },
  options,
);

compare(
  "the console and uncaught errors are reported, and replayed",
  async (page) => {
    await start(page);
    page.watch("Runtime.consoleAPICalled");
    page.watch("Runtime.exceptionThrown");
    await page.open(`<script>function g() { console.log("x", { a: 1 }); throw new TypeError("no") }\ng()</script><script>a b</script>`);
    await page.evaluate(`console.trace(); console.group(); console.groupEnd(); console.table([{ a: 1 }]); console.assert(0, "q");
      console.warn("%d %s %o", 1.5, { toString: () => "k" }, [1]); console.count(); console.log()`);
    await Promise.all([page.next("Runtime.exceptionThrown"), page.evaluate("setTimeout(() => Promise.reject(new Error('late')))")]);
    await page.call("Runtime.discardConsoleEntries");
    await page.call("Runtime.disable");
    await page.evaluate("console.info('while away')");
    await page.call("Runtime.enable");
  },
  options,
);

compare("contexts are announced and cleared", async (page) => {
  await page.open("<iframe></iframe>");
  page.watch("Runtime.executionContextCreated", ({ context }) => ({ ...context, uniqueId: undefined }));
  await page.setUp("Page.createIsolatedWorld", { frameId: page.targetId, worldName: "tools" });
  await page.evaluate("frames[0].document.title");
  const contexts = [];
  page.watch("Runtime.executionContextCreated", ({ context }) => void contexts.push(context));
  await page.call("Runtime.enable");
  page.note(contexts.map(({ name, auxData }) => `${name} ${auxData.type} ${auxData.frameId === page.targetId}`).sort());
  const inner = contexts.find(({ auxData }) => auxData.frameId !== page.targetId);
  await page.call("Runtime.evaluate", { expression: "window === top", uniqueContextId: inner.uniqueId });
  page.watch("Runtime.executionContextDestroyed", (event) => [event.executionContextId === inner.id, event.executionContextUniqueId === inner.uniqueId]);
  await page.evaluate("document.querySelector('iframe').remove()");
  const [cleared] = await Promise.all([page.next("Runtime.executionContextsCleared"), page.open("<p>")]);
  page.note(cleared);
});

compare(
  "bindings",
  async (page) => {
    await start(page);
    page.watch("Runtime.bindingCalled", ({ name, payload }) => ({ name, payload }));
    await page.call("Runtime.addBinding", { name: "tell" });
    await page.call("Runtime.addBinding", { name: "hidden", executionContextName: "tools" });
    await page.call("Runtime.addBinding", { name: "lost", executionContextId: 99 });
    await page.open("<script>tell('early')</script>");
    await page.call("Runtime.evaluate", { expression: "tell(1)" });
    await page.effect("typeof hidden");
    const { executionContextId: contextId } = await page.setUp("Page.createIsolatedWorld", { frameId: page.targetId, worldName: "tools" });
    await page.call("Runtime.evaluate", { expression: "hidden('isolated')", contextId });
    await page.call("Runtime.removeBinding", { name: "tell" });
    await page.effect("tell('unheard')");
  },
  options,
);

compare(
  "scripts are compiled and run later",
  async (page) => {
    const compile = (expression, persistScript = true) => page.call("Runtime.compileScript", { expression, sourceURL: "mine.js", persistScript });
    await compile("1");
    await start(page);
    await compile("1 1");
    await compile("1", false);
    const { scriptId } = await compile("window.runs = (window.runs ?? 0) + 1");
    await page.effect("typeof runs");
    await page.call("Runtime.runScript", { scriptId });
    await page.call("Runtime.runScript", { scriptId });
  },
  options,
);

compare("objects and lexical names are found", async (page) => {
  await start(page, "<script>class Crate {}; let count = 1; const crates = [new Crate(), new Crate()]; var plain; new Crate()</script>");
  const { objects } = await page.call("Runtime.queryObjects", { prototypeObjectId: await hold(page, "Crate.prototype") });
  const functionDeclaration = "function () { return this.every((each) => crates.includes(each)) }";
  await page.call("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration });
  await page.call("Runtime.globalLexicalScopeNames", {}, { show: ({ names }) => names.toSorted() });
  await page.call("Runtime.globalLexicalScopeNames", { executionContextId: 99 });
});

for (const domain of ["Runtime", "Debugger"]) {
  compare(
    `${domain}.setAsyncCallStackDepth`,
    async (page) => {
      await start(page);
      await page.setUp(`${domain}.enable`);
      // Chromium names the parent by an id, and Skiff gives it whole.
      async function noteStack(script) {
        const [{ stackTrace }] = await Promise.all([page.next("Runtime.consoleAPICalled"), page.evaluate(script)]);
        const { callFrames, parent, parentId } = stackTrace;
        page.note([callFrames, parentId ? (await page.setUp("Debugger.getStackTrace", { stackTraceId: parentId })).stackTrace : (parent ?? null)]);
      }
      for (const maxDepth of [8, 0]) {
        await page.call(`${domain}.setAsyncCallStackDepth`, { maxDepth });
        await noteStack("(function plan() { setTimeout(function run() { console.log(1) }) })()");
        await noteStack("void Promise.resolve().then(function run() { console.log(2) })");
      }
    },
    options,
  );
}

compare(
  "the debugger lists, reads and searches scripts",
  async (page) => {
    const library = page.server.url(`/respond?type=text/javascript&body=${encodeURIComponent("function kept() {}\n//# sourceMappingURL=a.map")}`);
    await page.open(`<script src="${library}"></script><script>function one() {}\nfunction two() {}\n//# sourceURL=named.js\n</script>`);
    await page.call("Debugger.getScriptSource", { scriptId: "1" });
    const scripts = [];
    page.watch("Debugger.scriptParsed", (script) => (scripts.push(script), script));
    page.watch("Debugger.scriptFailedToParse");
    await page.call("Debugger.enable");
    await page.setUp("Runtime.evaluate", { expression: "1 +" });
    await page.evaluate("'é' + 2");
    const { scriptId } = scripts.find(({ url }) => url === "named.js");
    await page.call("Debugger.getScriptSource", { scriptId });
    await page.call("Debugger.searchInContent", { scriptId, query: "TWO" });
    await page.call("Debugger.getScriptSource", { scriptId: "99999" });
    await page.call("Debugger.setSkipAllPauses", { skip: true });
    await page.effect("debugger; 3");
    for (const state of ["none", "sometimes"]) await page.call("Debugger.setPauseOnExceptions", { state });
    await page.call("Debugger.setBreakpointsActive", { active: false });
    await page.call("Debugger.removeBreakpoint", { breakpointId: "none" });
    for (const method of ["resume", "stepInto", "stepOver", "stepOut"]) await page.call(`Debugger.${method}`);
    await page.call("Debugger.disable");
    await page.evaluate("4");
  },
  options,
);

compare(
  "the profiler finds the busy function",
  async (page) => {
    const url = await page.open("<script>function busy() { for (const end = Date.now() + 150; Date.now() < end; ); }</script>");
    const findBusy = ({ nodes, samples, timeDeltas, startTime, endTime }) => {
      const node = nodes.find(({ callFrame }) => callFrame.functionName === "busy" && callFrame.url === url);
      return [nodes[0].callFrame, node.callFrame, node.hitCount > 0, samples.includes(node.id), samples.length === timeDeltas.length, endTime > startTime];
    };
    await page.call("Profiler.start");
    await page.call("Profiler.enable");
    await page.call("Profiler.stop");
    await page.call("Profiler.setSamplingInterval", { interval: 500 });
    await page.call("Profiler.start");
    await page.call("Profiler.setSamplingInterval", { interval: 100 });
    await page.evaluate("busy()");
    await page.call("Profiler.stop", {}, { show: ({ profile }) => findBusy(profile) });
    page.watch("Profiler.consoleProfileStarted");
    page.watch("Profiler.consoleProfileFinished", ({ profile, ...rest }) => [rest, profile.nodes.some(({ hitCount }) => hitCount > 0)]);
    await page.evaluate("console.profile('work'); busy(); console.profileEnd('work')");
    await page.call("Profiler.start");
    await page.call("Profiler.disable");
    await page.effect("console.profile('unheard'), typeof busy");
  },
  options,
);

compare("the heap is collected and described", async (page) => {
  await page.open("<script>class Lighthouse {}; var kept = new Lighthouse(), lost = new WeakRef({})</script>");
  await page.call("HeapProfiler.enable");
  await page.call("HeapProfiler.collectGarbage");
  await page.effect("lost.deref() === undefined");
  let text = "";
  page.watch("HeapProfiler.addHeapSnapshotChunk", ({ chunk }) => void (text += chunk));
  await page.call("HeapProfiler.takeHeapSnapshot");
  const { snapshot, nodes, strings } = JSON.parse(text);
  page.note([strings.includes("Lighthouse"), nodes.length === snapshot.node_count * snapshot.meta.node_fields.length]);
  await page.call("HeapProfiler.disable");
});

compare("performance metrics follow the page", async (page) => {
  await page.open("<p>Text");
  await page.call("Performance.getMetrics");
  await page.call("Performance.enable");
  await page.call("WebMCP.enable");
  const read = async () => Object.fromEntries((await page.setUp("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  const before = await read();
  await page.evaluate(`new Promise((resolve) => setTimeout(() => {
    for (let i = 0; i < 500; i++) document.body.appendChild(document.createElement("p")).addEventListener("click", () => {});
    resolve(document.body.offsetHeight);
  }))`);
  const after = await read();
  const growing = ["Timestamp", "Nodes", "JSEventListeners", "LayoutCount", "RecalcStyleCount", "LayoutDuration", "ScriptDuration", "TaskDuration"];
  page.note([growing.filter((name) => after[name] > before[name]), after.JSHeapTotalSize >= after.JSHeapUsedSize, after.DomContentLoaded > after.NavigationStart]);
  await page.call("Performance.disable");
  await page.call("Performance.getMetrics");
});

compare("a trace holds the categories that were asked for", async (page) => {
  await page.open("<p>Text");
  await page.call("Tracing.end");
  const work = "performance.mark('start'); performance.measure('span', 'start'); console.time('timer'); console.timeEnd('timer'); document.body.append('x'); document.body.offsetTop";
  const summarize = (events) => [...new Set(events.map(({ name, ph }) => `${name} ${ph}`))].filter((each) => /^(start|span|timer|Layout) /.test(each)).sort();
  const events = [];
  page.watch("Tracing.dataCollected", ({ value }) => void events.push(...value));
  for (const params of [{ categories: "-*,blink.user_timing" }, { traceConfig: { includedCategories: ["blink.console", "devtools.timeline"] }, transferMode: "ReturnAsStream" }]) {
    await page.call("Tracing.start", params);
    await page.call("Tracing.start", params);
    await page.evaluate(work);
    const [{ stream: handle, ...rest }] = await Promise.all([page.next("Tracing.tracingComplete"), page.call("Tracing.end")]);
    let text = "";
    for (let part = { eof: !handle }; !part.eof; text += part.data) part = await page.setUp("IO.read", { handle });
    page.note([rest, summarize(handle ? JSON.parse(text).traceEvents : events)]);
  }
});

test("what needs V8's inspector is refused plainly", async (t) => {
  const skiff = await startServe();
  const socket = await CdpSocket.connect(skiff.wsUrl);
  t.after(() => (socket.close(), skiff.close()));
  const { targetId } = await socket.call("Target.createTarget", { url: "about:blank" });
  const { sessionId } = await socket.call("Target.attachToTarget", { targetId, flatten: true });
  await socket.call("Debugger.enable", {}, sessionId);
  for (const [method, params, message] of [
    ["Debugger.pause", {}, /cannot pause/],
    ["Debugger.setBreakpointByUrl", { lineNumber: 0, url: "a.js" }, /cannot pause/],
    ["Debugger.setPauseOnExceptions", { state: "all" }, /cannot pause/],
    ["Profiler.startPreciseCoverage", {}, /cannot measure code coverage/],
    ["Runtime.evaluate", { expression: "1", throwOnSideEffect: true }, /Side effects cannot be detected/],
  ]) {
    assert.match((await socket.send(method, params, sessionId)).error.message, message);
  }
});
