// Later tabs start from a warmed zygote and get compiled code for a client's scripts. Nobody may be able to tell.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { CdpSocket } from "../../support/cdp_socket.js";
import { startServe } from "../../support/serve.js";
import { startServer } from "../../support/server.js";
import { childrenOf } from "../cli/helpers.js";

const tabCount = 12;
const padding = `/* ${"long enough to be kept ".repeat(50)} */`;
let server, socket;

before(async () => {
  server = await startServe();
  socket = await CdpSocket.connect(server.wsUrl);
});
after(() => (socket.close(), server.close()));

async function inTab(targetId, visit) {
  const { sessionId } = await socket.call("Target.attachToTarget", { targetId, flatten: true });
  const result = await visit((method, params) => socket.call(method, params, sessionId), targetId);
  await socket.call("Target.closeTarget", { targetId });
  return result;
}

async function inNewTabs(visit) {
  const results = [];
  while (results.length < tabCount) results.push(await inTab((await socket.call("Target.createTarget", { url: "about:blank" })).targetId, visit));
  return results;
}

const evaluate = async (call, expression, more) => (await call("Runtime.evaluate", { expression, returnByValue: true, ...more })).result.value;

test("the first tab and later ones have the same globals in each world, and their own random numbers", async () => {
  async function survey(call, frameId) {
    const { executionContextId: contextId } = await call("Page.createIsolatedWorld", { frameId });
    const names = "[Object.getOwnPropertyNames(window).join(), document.body instanceof HTMLBodyElement, Math.random()]";
    return [await evaluate(call, names), await evaluate(call, names, { contextId })];
  }
  const first = (await socket.call("Target.getTargets")).targetInfos.find(({ type }) => type === "page");
  const worlds = [await inTab(first.targetId, survey), ...(await inNewTabs(survey))].flat();
  for (const [names, isBody] of worlds) assert.deepEqual([names, isBody], [worlds[0][0], true]);
  assert.equal(new Set(worlds.map((world) => world[2])).size, worlds.length);
});

test("scripts of the same length keep their own code, and their state stays in their tab", async () => {
  const results = await inNewTabs(async (call) => {
    const count = (step) => evaluate(call, `${padding} (() => (window.count = (window.count ?? 0) + ${step}))()`);
    const { objectId } = (await call("Runtime.evaluate", { expression: "window" })).result;
    const doubled = () => call("Runtime.callFunctionOn", { objectId, functionDeclaration: `function () { ${padding} return this.count * 2; }` });
    return [await count(1), await count(2), await count(1), (await doubled()).result.value];
  });
  assert.deepEqual(results, Array(tabCount).fill([1, 3, 4, 8]));
});

test("a tab that has shown many pages moves to a fresh process, with its history and storage", async (t) => {
  const site = await startServer({ routes: { "/count": "<script>sessionStorage.visits = +(sessionStorage.visits ?? 0) + 1</script>" } });
  t.after(() => site.close());
  const [zygote] = childrenOf(server.pid);
  await inTab((await socket.call("Target.createTarget", { url: "about:blank" })).targetId, async (call) => {
    await call("Page.enable");
    const visit = (page) => Promise.all([socket.next("Page.loadEventFired"), call("Page.navigate", { url: `${site.origin}/count?${page}` })]);
    await visit(0);
    const first = childrenOf(zygote);
    for (let page = 1; page < 40; page++) await visit(page);
    assert.deepEqual(await evaluate(call, "[sessionStorage.visits, history.length, location.search]"), ["40", 41, "?39"]);
    assert.ok(childrenOf(zygote).some((pid) => !first.includes(pid)));
  });
});

test("a kept script fails as it did at first", async () => {
  const results = await inNewTabs(async (call) => {
    const failure = async (expression) => (await call("Runtime.evaluate", { expression })).exceptionDetails.exception.description;
    return [await failure(`${padding}\n(function sink() { throw new Error("holed"); })()\n//# sourceURL=hull.js`), await failure(`${padding} )`)];
  });
  assert.match(results[0][0], /^Error: holed\n {4}at sink \(hull\.js:2:26\)/);
  assert.match(results[0][1], /^SyntaxError/);
  assert.deepEqual(results, Array(tabCount).fill(results[0]));
});
