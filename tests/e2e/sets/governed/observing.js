import assert from "node:assert/strict";

import { PNG } from "pngjs";

import { closedPort } from "../../cli/helpers.js";
import { named } from "./agent.js";

export function observingTests(test, agent) {
  test("refuses bad input at any depth, and work without a tab", async () => {
    await agent.refuses("no_tab", "read");
    const bad = [
      ["navigate", { url: "file:///nowhere" }],
      ["navigate", { url: "http://a.test", tab: "tab_aaaaaaaa", new_tab: true }],
      ["click", { selector: { name: "a", colour: "red" } }],
      ["click", { target: "target_aaaaaaaa", ...named("a") }],
      ["click", { view: "view_aaaaaaaa", x: 1 }],
      ["click", { ...named("a"), expect: { condition: "text_present" } }],
      ["read", { timeout_ms: 99 }],
      ["tabs", { action: "close" }],
      ["wait", { condition: "duration", value: "10001" }],
      ["type_text", { text: "", focused: true }],
      ["press_key", { key: "F5" }],
      ["fill_form", { fields: [{ value: "a" }] }],
      ["inspect", { max_depth: 2 }],
    ];
    for (const [tool, toolArguments] of bad) await agent.refuses("invalid_input", tool, toolArguments);
  });

  test("navigates, and goes through history", async () => {
    const url = agent.site.serve("<title>One</title>");
    const { summary, effect, readiness, facts } = await agent.call("navigate", { url, reuse: "never", browser: "any" });
    assert.deepEqual([summary, effect, readiness], ["Opened a page in a new tab on 127.0.0.1.", "applied", "complete"]);
    assert.match(facts.tab, /^tab_[a-z2-7]{8}$/);
    assert.deepEqual([facts.url, facts.title, facts.created, facts.landing], [url, "One", true, { url, document_generation: facts.document_generation }]);
    await agent.refuses("no_history", "history", { action: "back" });
    assert.equal((await agent.open("<title>Two</title>")).document_generation, facts.document_generation + 1);
    assert.equal((await agent.facts("history", { action: "back" })).title, "One");
    assert.equal((await agent.facts("history", { action: "forward" })).title, "Two");
    assert.equal((await agent.facts("history", { action: "reload", bypass_cache: true })).document_generation, facts.document_generation + 4);
    assert.match((await agent.refuses("failed applied navigation_failed", "navigate", { url: `http://127.0.0.1:${await closedPort()}/` })).detail, /CouldntConnect/);
    await agent.refuses("unknown unknown timeout", "navigate", { url: agent.site.url("/stall"), timeout_ms: 300 });
  });

  test("a page with unsaved work is left only when told to", async () => {
    await agent.open("<title>Draft</title><button onclick='onbeforeunload = (event) => event.preventDefault()'>Edit</button>");
    await agent.facts("click", named("Edit"));
    const url = agent.site.serve("<title>Away</title>");
    await agent.refuses("beforeunload_prompt", "navigate", { url });
    assert.equal(await agent.value("document.title"), "Draft");
    assert.equal((await agent.facts("navigate", { url, beforeunload: "discard" })).title, "Away");
  });

  test("keeps tabs, popups and handles apart", async () => {
    const popupUrl = agent.site.serve("<title>Popup</title><button>Inside</button>");
    const { tab: first } = await agent.open(`<a href="${popupUrl}" target=_blank>Open</a>`);
    const link = await agent.target("Open");
    const [popup] = (await agent.facts("click", { target: link })).opened_tabs;
    await agent.refuses("ambiguous_tab", "read");
    await agent.refuses("handle_on_other_tab", "click", { target: link, tab: popup });
    assert.equal((await agent.facts("tabs", { action: "focus", tab: popup })).active, true);
    assert.deepEqual((await agent.facts("tabs", { action: "list" })).tabs.at(-1), { tab: popup, title: "Popup", url: popupUrl, active: true, readiness: "complete" });
    const inside = await agent.target("Inside", { tab: popup });
    for (let times = 0; times < 2; times++) assert.equal((await agent.facts("tabs", { action: "close", tab: popup })).closed, true);
    assert.equal((await agent.refuses("stale_target", "click", { target: inside })).stale, "tab_closed");
    for (const tab of [popup, "tab_aaaaaaaa"]) await agent.refuses("tab_unavailable", "read", { tab });
    const reopened = await agent.call("navigate", { url: popupUrl, tab: popup });
    assert.deepEqual([reopened.facts.tab, reopened.facts.created], [popup, true]);
    assert.match(reopened.summary, /That tab had closed/);
    const { tab: third } = await agent.open("Third", { new_tab: true });
    for (const tab of [popup, third]) await agent.facts("tabs", { action: "close", tab });
    assert.equal((await agent.facts("tabs", { action: "focus", tab: first })).tab, first);
  });

  test("reads, inspects and finds", async () => {
    await agent.open(`<title>Book</title><nav aria-label=Site><a href=/>Book now</a></nav><main><h1>Book</h1><p>You can <b>book</b> today.<p hidden>Book unseen</p>
      <label>Port <input value=Oslo required></label><label>Card <input name=cardNumber value=4111></label><select aria-label=Day><option>Mon<option selected>Fri</select>
      <div><template shadowrootmode=open><button disabled>Rebook</button></template></div><iframe srcdoc="<label><input type=checkbox checked>Dog</label>"></iframe></main>`);
    const { text, title, truncated } = await agent.facts("read");
    assert.deepEqual([text, title, truncated], ["Book now\nBook\nYou can book today.\nPort Card\nRebook\nDog", "Book", false]);
    assert.equal((await agent.facts("read", { target: await agent.target("today") })).text, "You can book today.");

    const { items, left_out } = await agent.facts("inspect");
    assert.deepEqual([left_out, items[0].target], [0, await agent.target("Book now")]);
    assert.deepEqual(items.map((item) => Object.values(item).slice(1)), [
      ["link", "Book now", [], false],
      ["textbox", "Port", ["required"], false, "Oslo"],
      ["textbox", "Card", [], true, "[hidden]"],
      ["combobox", "Day", [], false, "Fri", ["Mon", "Fri"]],
      ["button", "Rebook", ["disabled"], false],
      ["checkbox", "Dog", ["checked"], false],
    ]);
    assert.deepEqual((await agent.facts("inspect", { scope: "structure" })).items.map(({ role }) => role), ["navigation", "main", "heading"]);
    assert.equal((await agent.facts("inspect", { scope: "all", max_items: 2 })).left_out, 7);
    const found = async (more) => (await agent.facts("find", { text: "BOOK", ...more })).matches.map(({ name }) => name);
    assert.deepEqual(await found(), ["Book", "Book now", "Rebook", "You can book today."]);
    assert.deepEqual([await found({ scope: "control" }), await found({ scope: "text", max_results: 1 })], [["Book now", "Rebook"], ["Book"]]);

    const sentence = "The ferry leaves at dawn, and it calls at every island along the coast. ";
    await agent.open(`<nav><a href=/>Menu</a></nav><article>${`<p>${sentence.repeat(5)}`.repeat(4)}</article>`);
    const article = await agent.facts("read", { mode: "article", max_chars: 500 });
    assert.deepEqual([article.text.length, article.truncated, article.text.startsWith("The ferry")], [500, true, true]);
  });

  test("the document scope tells what an edit changed", async () => {
    await agent.open("<h1>Trips</h1><ul aria-label=Saved><li>Oslo</ul><input aria-label=Note value=private>");
    const first = await agent.facts("inspect", { scope: "document" });
    const leaf = (kind, label) => ({ kind, label, children: [] });
    assert.deepEqual(first.tree.children, [leaf("heading", "Trips"), { ...leaf("container", "Saved"), children: [leaf("container", "Oslo")] }, leaf("control", "Note")]);
    assert.deepEqual([first.nodes, first.truncated, first.diff], [5, false, undefined]);
    await agent.value("document.querySelector('ul').innerHTML += '<li>Bodø'; document.querySelector('h1').append('!'); document.querySelector('input').remove()");
    assert.deepEqual((await agent.facts("inspect", { scope: "document" })).diff, { added: 1, removed: 1, changed: 1, paths: ["/0", "/1/1", "/2"] });
    const part = await agent.facts("inspect", { scope: "document", root: await agent.target("Saved"), max_depth: 1 });
    assert.deepEqual([part.tree.children, part.truncated, part.diff], [[leaf("container", "Saved")], true, undefined]);
  });

  test("targets go stale, and selectors must match once", async () => {
    await agent.open("<button onclick=this.remove()>Once</button><button>Pay</button><a href=#x>Pay later</a>");
    const [once, pay] = [await agent.target("Once"), await agent.target("Pay")];
    await agent.facts("click", { target: once });
    assert.equal((await agent.refuses("stale_target", "click", { target: once })).stale, "removed");
    assert.equal((await agent.refuses("stale_target", "click", { target: "target_aaaaaaaa" })).stale, "unknown");
    await agent.refuses("selector_no_match", "hover", named("Once"));
    assert.equal((await agent.refuses("selector_ambiguous", "hover", named("pay"))).candidates.length, 2);
    await agent.facts("click", named("PAY", { role: "link" }));
    await agent.facts("hover", named("pay", { exact: true }));
    assert.equal((await agent.call("click", { target: pay })).summary, 'Clicked the "Pay" button on 127.0.0.1.');
    await agent.facts("history", { action: "reload" });
    assert.equal((await agent.refuses("stale_target", "click", { target: pay })).stale, "navigated");
  });

  test("a view binds an image's pixels to the page", async () => {
    await agent.open(`<body style="margin:0;height:5000px"><button style="position:absolute;left:200px;top:100px;width:40px;height:20px;border:0;background:#00f"
      aria-label=Blue onclick="window.hits = (window.hits ?? 0) + 1"></button>`);
    async function shoot(more) {
      const { facts, images } = await agent.call("screenshot", more);
      const picture = PNG.sync.read(images[0].bytes);
      assert.deepEqual([facts.mime_type, facts.width, facts.height], ["image/png", picture.width, picture.height]);
      return { ...facts, isBlue: (x, y) => picture.data.subarray(4 * (y * picture.width + x)).subarray(0, 3).join() === "0,0,255" };
    }
    const { view, width, isBlue } = await shoot();
    assert.ok(isBlue(220, 110));
    await agent.facts("click", { view, x: 220, y: 110 });
    await agent.refuses("outside_image", "click", { view, x: width, y: 0 });
    await agent.refuses("outside_image", "screenshot", { view, x: 10, y: 0, width, height: 10 });
    const region = await shoot({ view, x: 180, y: 100, width: 40, height: 20 });
    assert.deepEqual([region.width, region.isBlue(80, 80), region.isBlue(240, 80)], [320, false, true]);
    await agent.facts("click", { view: region.view, x: 240, y: 80 });
    assert.equal((await shoot(named("Blue"))).width, 40);
    const whole = await shoot({ full_page: true });
    assert.equal(whole.height, 2400);
    await agent.refuses("not_visible", "hover", { view: whole.view, x: 5, y: 2300 });

    const size = await agent.value("innerWidth");
    assert.equal((await agent.facts("window", { action: "zoom", percent: 200 })).percent, 200);
    assert.deepEqual(await agent.value("[innerWidth, devicePixelRatio]"), [Math.round(size / 2), 2]);
    await agent.refuses("stale_view", "click", { view, x: 220, y: 110 });
    const zoomed = await shoot();
    assert.ok(zoomed.isBlue(440, 220));
    await agent.facts("click", { view: zoomed.view, x: 440, y: 220 });
    await agent.facts("click", named("Blue"));
    assert.equal(await agent.value("hits"), 4);
    await agent.facts("window", { action: "zoom", percent: 100 });
    assert.equal((await agent.facts("window", { action: "resize", width: 1000, height: 800 })).width, 1000);
    assert.ok(Math.abs((await agent.value("innerWidth")) - 990) <= 10);

    for (const change of ["scrollBy(0, 10)", "history.pushState(0, '', '#moved')"]) {
      const fresh = await shoot();
      await agent.value(change);
      await agent.refuses("stale_view", "hover", { view: fresh.view, x: 1, y: 1 });
    }
  });

  test("waits for each condition", async () => {
    await agent.open(`<p id=old>Loading</p><button id=late hidden>Done</button>`);
    const target = await agent.target("Loading");
    const wait = (condition, more) => agent.facts("wait", { condition, visual_settle: false, ...more });
    await wait("target_present", { target });
    const unmet = await agent.refuses("condition_unmet", "wait", { condition: "text_present", value: "Done", timeout_ms: 200 });
    assert.deepEqual([unmet.condition, unmet.satisfied], ["text_present", false]);
    await agent.value("void setTimeout(() => { old.remove(); late.hidden = false; location.hash = 'end' }, 400)");
    await wait("selector_present", named("Done"));
    for (const [condition, more] of [["text_present", { value: "Done" }], ["text_absent", { value: "Loading" }], ["target_absent", { target }], ["url_contains", { value: "#end" }], ["load_ready"], ["visual_settle"]])
      assert.equal((await wait(condition, more)).satisfied, true);
    assert.ok((await wait("duration", { value: "150", timeout_ms: 100 })).elapsed_ms >= 150);
  });

  test("runs scripts, and is honest when it cannot tell what they did", async () => {
    await agent.open("<button>Go</button>");
    assert.deepEqual(await agent.value("Promise.resolve({ a: [1], lp: typeof lp })"), { a: [1], lp: "undefined" });
    const { value, truncated } = await agent.facts("execute", { script: "'x'.repeat(200)", max_result_chars: 100 });
    assert.deepEqual([value.length, truncated], [100, true]);
    assert.match((await agent.refuses("unknown unknown script_exception", "execute", { script: "missing()" })).detail, /ReferenceError/);
    await agent.refuses("unknown unknown timeout", "execute", { script: "for (const end = Date.now() + 1500; Date.now() < end; );", timeout_ms: 200, visual_settle: false });
    await agent.value("1");
    await agent.refuses("unknown unknown timeout", "execute", { script: "for (const end = Date.now() + 4000; Date.now() < end; );", timeout_ms: 200, visual_settle: false });
    await agent.refuses("deadline", "click", { ...named("Go"), timeout_ms: 100, visual_settle: false });
  });

  test("diagnoses from its first call, without queries", async () => {
    await agent.open("<script>console.error('Too early')</script>");
    assert.deepEqual((await agent.facts("diagnose")).entries, []);
    await agent.value("console.log('Fine'); console.warn('See http://a.test/b?token=1 now'); await fetch('/respond?status=404&key=1#part'); await fetch('/respond')");
    const first = await agent.facts("diagnose", { limit: 1 });
    assert.deepEqual([first.entries, first.truncated], [[{ source: "console", level: "warning", text: "See http://a.test/b now" }], true]);
    assert.deepEqual((await agent.facts("diagnose", { after: first.cursor })).entries, [{ source: "network", method: "GET", url: agent.site.url("/respond"), status: 404 }]);
    assert.equal((await agent.facts("diagnose", { detail: "all", source: "network" })).entries.length, 2);
    assert.equal((await agent.facts("diagnose", { detail: "all", match: "FINE" })).entries.length, 1);
    await agent.refuses("invalid_input", "diagnose", { after: "diag_aaaaaaaa" });
  });
}
