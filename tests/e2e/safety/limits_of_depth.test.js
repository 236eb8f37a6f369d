// Nothing that a page can nest overflows the stack. The engine gets a quarter of the usual 8 MiB here, so that
// smaller trees show as much.
import assert from "node:assert/strict";
import { after, before, beforeEach, describe, test } from "node:test";

import { startCdp } from "../../support/cdp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";
import { buildTree, kinds, protocolWalkers, scriptWalkers, slowProtocolWalkers } from "./deep_trees.js";

const server = await startServer({ routes: { "/ok": "<!doctype html><p>Fine" } });
after(() => server.close());
const skip = !engines.some(({ engine }) => engine === "light") && "the light engine was not chosen";
const smallStack = process.env.SKIFF_SANITIZE ? [] : ["sh", "-c", 'ulimit -s 2048 && exec "$@"', "sh"];

describe("depth", { skip }, () => {
  let page;
  before(async () => (page = await startCdp("light", smallStack)));
  beforeEach(() => page.open(server.url("/ok")));
  after(() => page.close());

  async function walk(walkers) {
    await page.call("DOM.enable");
    for (const [method, params] of walkers) await assert.doesNotReject(page.call(method, params), method);
  }

  for (const kind of kinds) {
    test(`a tree of ${kind} can be walked in every way`, async () => {
      await page.evaluate(`${buildTree(kind, 1000)}; 0`);
      await walk(slowProtocolWalkers);
      // Each new template costs as much as there are around it.
      await page.evaluate(`${buildTree(kind, kind === "templates" ? 5000 : 25_000)}; 0`);
      for (const [name, script] of Object.entries(scriptWalkers)) await assert.doesNotReject(page.evaluate(`${script}; 0`), name);
      await walk(protocolWalkers);
    });
  }

  test("layout stops at 600 levels, of any kind of box", async () => {
    for (const style of ["display: flex", "display: grid", "display: table", "display: inline-block", "float: left", "position: absolute"]) {
      const script = `{
        document.body.replaceChildren();
        const boxes = [document.body];
        while (boxes.length < 700) boxes.push(Object.assign(boxes.at(-1).appendChild(document.createElement("div")), { style: "${style}; padding: 1px" }));
        [590, 610].map((level) => boxes[level].offsetHeight > 0)
      }`;
      assert.deepEqual(await page.evaluate(script), [true, false], style);
    }
  });

  test("what nests too deeply in a style sheet is dropped, and the rest applies", async () => {
    const nest = (open, middle, close) => open.repeat(20_000) + middle + close.repeat(20_000);
    const red = "color: red";
    const rules = {
      rules: nest("@media all {", `p { ${red} }`, "}"),
      nesting: `p { ${nest("& {", red, "}")} }`,
      selectors: `${nest(":is(", "p", ")")} { ${red} }`,
      media: `@media ${nest("(", "width > 0", ")")} { p { ${red} } }`,
      supports: `@supports ${nest("(", red, ")")} { p { ${red} } }`,
      math: `p { color: rgb(${nest("calc(", "255", ")")} 0 0) }`,
      colours: `p { color: ${nest("color-mix(in srgb, red, ", "red", ")")} }`,
      fallbacks: `p { color: ${nest("var(--a, ", "red", ")")} }`,
      references: `p { color: var(--0); ${Array.from({ length: 3000 }, (_, index) => `--${index}: var(--${index + 1});`).join("")} --3000: red }`,
    };
    for (const [name, rule] of Object.entries(rules)) {
      const script = `{
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(${JSON.stringify(`${rule} p { top: 1px }`)});
        document.adoptedStyleSheets = [sheet];
        const { color, top } = getComputedStyle(document.querySelector("p"));
        [color, top]
      }`;
      assert.deepEqual(await page.evaluate(script), ["rgb(0, 0, 0)", "1px"], name);
    }
  });

  test("deep XML and deep values are refused", async () => {
    const xml = "new DOMParser().parseFromString('<a>'.repeat(1e5) + '</a>'.repeat(1e5), 'text/xml').querySelector('parsererror').textContent";
    assert.match(await page.evaluate(xml), /nested too deeply/);
    await page.evaluate("globalThis.deep = []; for (let level = 0; level < 1e5; level++) deep = [deep]; console.log(deep)");
    await assert.rejects(page.evaluate("deep"), /too long/);
    await assert.rejects(page.evaluate("structuredClone(deep), 0"), /RangeError/);
    assert.equal(await page.evaluate("document.body.textContent"), "Fine");
  });
});
