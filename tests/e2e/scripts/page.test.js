// A script's Page: each method, convention and error, on both engines.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { engines } from "../../support/skiff.js";
import { closedPort, output, scratchFolder } from "../cli/helpers.js";
import { startSite } from "./site.js";

// Answers only when two requests wait, so that one page after the other would never load.
const waiting = [];
function meet(request, response, url) {
  waiting.push(() => response.writeHead(200, { "content-type": "text/html" }).end(`<h1>${url.search}</h1>`));
  if (waiting.length === 2) for (const answer of waiting.splice(0)) answer();
}

const site = await startSite({
  "/meet": meet,
  "/unfinished": "<h1>Early</h1><script async src=/stall></script>",
  "/opener": "<a target=_blank href=/second>Open</a><a id=get download=fares.txt href='/respond?body=12'>Get</a>",
});
const cwd = scratchFolder();
writeFileSync(join(cwd, "ticket.txt"), "ticket");
const env = { LP_SITE: site.origin, LP_CLOSED: `http://127.0.0.1:${await closedPort()}/`, LP_FERRY_PIN: "4471" };
const prelude = `const page = await new Page().goto("$LP_SITE/");
  const failure = async (work) => { try { await work(); } catch (error) { return error.name + ": " + error.message; } };
  const out = () => page.evaluate("out.textContent");`;

for (const { engine, skip } of engines) {
  const result = async (source) =>
    JSON.parse(await output(["run", "-", "--engine", engine], { input: prelude + source, env, cwd }));

  describe(engine, { skip }, () => {
    test("each method has its effect and returns the tool's text", async () => {
      const seen = await result(`return {
        same: (await page.goto("$LP_SITE/", { waitUntil: "domcontentloaded", timeout: 9000 })) === page,
        fill: page.fill("#port", "Oban"), click: page.click("#book"), booked: out(),
        hover: page.hover("#tip"), hovered: out(),
        select: page.selectOption("#deck", "upper"), check: page.setChecked("#bike"),
        held: page.evaluate("[deck.value, bike.checked]"),
        uncheck: page.setChecked("#bike", false), unchecked: page.evaluate("bike.checked"),
        press: page.press("#port", "!"), typed: page.evaluate("port.value"),
        escape: page.press(null, "Escape"), key: page.evaluate("lastKey"),
        scroll: page.scroll({ y: 300 }),
        selector: page.waitForSelector("#late"), script: page.waitForScript("late.textContent"),
        state: await page.waitForState("networkidle"),
        picture: page.screenshot({ path: "${engine}.png", selector: "h1" }),
        upload: page.upload("#file", { paths: ["ticket.txt"] }) && page.evaluate("file.files[0].size"),
        ask: page.click("#ask") && page.dialog(true) && out(),
        back: page.click("#next") && page.history("back") && page.evaluate("document.title"),
        there: page.evaluate("document.title", { url: "$LP_SITE/second" }),
      }`);
      const where = `. Page url: ${site.origin}/, title: Ferry`;
      assert.match(seen.selector, /^Element found\. backendNodeId: \d+$/);
      assert.match(seen.picture, /^Saved \d+x\d+ PNG to /);
      assert.equal(readFileSync(join(cwd, `${engine}.png`), "latin1").slice(1, 4), "PNG");
      assert.deepEqual(seen, {
        ...seen,
        same: true,
        fill: `Filled element (selector: #port) with "Oban"${where}`,
        click: `Clicked element (selector: #book)${where}`,
        booked: "booked Oban",
        hover: `Hovered element (selector: #tip)${where}`,
        hovered: "hovered",
        select: `Selected option 'upper' (selector: #deck)${where}`,
        check: `Set element (selector: #bike) to checked${where}`,
        held: '["upper",true]',
        unchecked: "false",
        typed: "Oban!",
        escape: `Pressed key 'Escape'${where}`,
        key: "Escape",
        scroll: "Scrolled window to x: 0, y: 300",
        script: "Script returned truthy.",
        state: "Page reached networkidle.",
        upload: "6",
        ask: "true",
        back: "Ferry",
        there: "Second",
      });
    });

    test("arguments may be positional, named or both, and extract takes one schema", async () => {
      const seen = await result(`const loop = {}; loop.loop = loop;
        return {
          methods: Object.getOwnPropertyNames(Page.prototype).sort().join(" "),
          good: [page.evaluate("1"), page.evaluate({ script: "1" }), page.evaluate("1", { timeout: 900 })],
          extracts: [{ h: "h1" }, '{"h":"h1"}', { schema: { h: "h1" } }].map((schema) => page.extract(schema)),
          list: page.extract([{ selector: ".fare" }]),
          invalid: await Promise.all([
            () => page.waitForSelector("h1", 900), () => page.fill({}, "x"), () => page.click(["h1"]),
            () => page.click("h1", { selector: "h1" }), () => page.click(undefined), () => page.click(() => {}),
            () => page.click(Symbol()), () => page.extract(), () => page.extract({ h: "h1" }, {}),
            () => page.extract({ schema: { h: "h1" }, save: "x" }), () => page.goto("$LP_SITE", "load"),
          ].map(failure)),
          bare: await failure(() => Page()), cycle: await failure(() => page.click(loop)),
        }`);
      assert.equal(
        seen.methods,
        "click close constructor dialog downloads evaluate extract fill goto history hover press screenshot scroll " +
          "selectOption setChecked state upload waitForScript waitForSelector waitForState",
      );
      assert.deepEqual(seen.good, ["1", "1", "1"]);
      assert.deepEqual(seen.extracts, Array(3).fill({ h: "Ferry" }));
      assert.deepEqual(seen.list, ["12", "30"]);
      assert.deepEqual(seen.invalid, Array(11).fill("TypeError: invalid arguments"));
      assert.equal(seen.bare, "TypeError: Page must be called with new");
      assert.match(seen.cycle, /^TypeError: Converting circular structure to JSON/);
    });

    test("each failure has its message", async () => {
      const seen = await result(`const other = new Page();
        const loading = other.goto("$LP_SITE/second");
        const seen = { early: await failure(() => other.click("h1")), fresh: await failure(() => new Page().click("h1")) };
        await loading;
        other.close();
        seen.closed = await failure(() => other.evaluate("1"));
        seen.reopened = (await other.goto("$LP_SITE/respond?status=404&body=gone")).evaluate("document.body.textContent");
        seen.refused = await failure(() => other.goto("$LP_CLOSED"));
        seen.invalid = await failure(() => other.evaluate("1"));
        seen.badUrl = await failure(() => other.goto("http://exa mple.test"));
        seen.silent = await failure(() => other.goto("$LP_SITE/stall", { timeout: 200 }));
        seen.unfinished = await failure(() => other.goto("$LP_SITE/unfinished", { timeout: 400 }));
        seen.thrown = await failure(() => page.evaluate("throw new Error('on the page')"));
        seen.unmatched = await failure(() => page.extract({ h: "h6" }));
        seen.inline = await failure(() => page.screenshot());
        seen.missing = await failure(() => page.waitForSelector("#absent", { timeout: 50 }));
        seen.unloaded = await failure(() => page.evaluate("1", { url: "$LP_CLOSED" })) && await failure(() => page.hover("h1"));
        return seen;`);
      for (const key of ["early", "fresh", "closed"])
        assert.match(seen[key], /^Error: page is not navigated or has been closed; /, key);
      assert.equal(seen.reopened, "gone");
      assert.match(seen.invalid, /^Error: page handle is no longer valid; /);
      assert.deepEqual([seen.refused, seen.badUrl], Array(2).fill("Error: navigation failed"));
      assert.deepEqual([seen.silent, seen.unfinished], Array(2).fill("Error: navigation timed out"));
      assert.match(seen.thrown, /on the page$/);
      assert.match(seen.unmatched, /^Error: extract: no schema selector matched any element/);
      assert.match(seen.inline, /pass `path`/);
      assert.equal(seen.missing, "Error: waitForSelector failed: NodeNotFound");
      assert.equal(seen.unloaded, "Error: no page loaded - run page.goto(url) first");
    });

    test("a goto that is still loading when the script ends is abandoned", async () => {
      assert.deepEqual(await result(`page.goto("$LP_SITE/stall").catch((error) => console.log(JSON.stringify([error.message])))`), [
        "navigation abandoned",
      ]);
    });

    test("pages load in parallel, share the session, and keep the script's variables from it", async () => {
      const seen = await result(`const hidden = 1;
        page.evaluate("document.cookie = 'a=1'; localStorage.b = 2; window.mark = 'old'");
        page.evaluate("({ c: 3 })", { save: "kept" });
        const [one, two] = await Promise.all(["one", "two"].map((name) => new Page().goto("$LP_SITE/meet?" + name)));
        const shared = two.evaluate("[document.cookie, localStorage.b, lp.kept.c, typeof hidden]");
        await page.goto("$LP_SITE/");
        return [one.extract({ h: "h1" }).h, two.extract({ h: "h1" }).h, shared, page.evaluate("typeof mark")];`);
      assert.deepEqual(seen, ["?one", "?two", '["a=1","2",3,"undefined"]', "undefined"]);
    });

    test("placeholders expand inside Skiff, and unset ones stay", async () => {
      const seen = await result(`return [page.fill("#pin", "$LP_FERRY_PIN"), page.evaluate("pin.value * 2"),
        page.fill("#port", "$LP_UNSET costs $5") && page.evaluate("port.value")]`);
      assert.match(seen[0], /with "\$LP_FERRY_PIN"/);
      assert.deepEqual(seen.slice(1), ["8942", "$LP_UNSET costs $5"]);
    });

    test("a handle follows a window that it opens, and has the session's downloads and state", async () => {
      const seen = await result(`await page.goto("$LP_SITE/opener");
        page.click("#get");
        page.click("a");
        return [page.evaluate("document.title"), page.downloads(), page.state("save", { path: "state.json" })];`);
      assert.equal(seen[0], "Second");
      assert.match(seen[1], /fares\.txt/);
      assert.deepEqual(JSON.parse(readFileSync(join(cwd, "state.json"), "utf8")).cookies, []);
    });
  });
}
