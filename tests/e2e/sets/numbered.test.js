import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { decode, encode } from "@toon-format/toon";
import { PNG } from "pngjs";

import { savedPages, serveSavedPages } from "../../../scripts/saved_pages.js";
import { startMcp } from "../../support/mcp.js";
import { engines, skipUnlessLoopbackOnly, skipWithoutShared } from "../../support/skiff.js";
import { assertFails, closedPort } from "../cli/helpers.js";
import { recorder } from "../tools/actions.js";
import { assertDeclares, startSite } from "./helpers.js";

const args = ["--tools", "numbered", "--viewport", "1280x720"];
const ferry = `<title>Crossings</title><body style="margin:0;height:1500px"><nav><a href="/times">Timetable</a></nav>
  <main><h1>Book a crossing</h1><label>Email <input type=email required value="kim@ferry.test"></label><button>Reserve</button>
  <p>Bikes, dogs and prams go free.</p><a href="/terms" style="position:absolute;top:1400px">Terms</a></main>`;

describe("numbered", { concurrency: true }, () => {
  for (const { engine, skip } of engines) describe(`on ${engine}`, { skip, concurrency: 1 }, () => numberedTests(engine));
});

function numberedTests(engine) {
  let site, mcp;
  before(async () => ([site, mcp] = await Promise.all([startSite(), startMcp({ engine, args })])));
  after(() => (site.close(), mcp.close()));

  async function open(page) {
    const url = site.serve(page);
    assert.equal(await mcp.text("navigate", { url }), `Navigated to ${url}`);
    return url;
  }
  async function analyze() {
    const [{ page }, ...blocks] = (await mcp.text("analyze_page", { format: "jsonl" })).split("\n").map((line) => JSON.parse(line));
    return { page, blocks, lines: blocks.map((block) => Object.values(block).join("|")) };
  }
  const linesOf = async (page) => (await open(page), (await analyze()).lines);
  async function error(name, toolArguments) {
    const { isError, text } = await mcp.call(name, toolArguments);
    assert.equal(isError, true, text);
    return text;
  }
  const title = async () => (await analyze()).page.title;

  test("declares the twelve tools", (context) => assertDeclares(context, mcp, "numbered"));

  test("starts with a blank tab, and refuses bad arguments", async () => {
    assert.equal(await mcp.text("list_tabs"), "Tabs:\n→ [tab 1] , about:blank");
    assert.equal(await error("click", {}), "Error: 'element_id' is missing");
    assert.equal(await error("click", { element_id: "1" }), "Error: 'element_id' must be an integer");
    assert.equal(await error("screenshot", { full: true }), "Error: 'full' is unknown");
    assert.equal(await error("click", { element_id: 1 }), "Error: Element 1 not found. Call analyze_page for current ids.");
  });

  test("writes a page in three formats", async () => {
    const url = await open(ferry);
    assert.equal(await mcp.text("analyze_page"), `---
url: ${url}
title: Crossings
viewport: 1280x720
scroll: 0% (0px of 1500px)
elements: 4 total, 3 visible
---

<!-- nav -->

[#1 link "Timetable" → /times]

<!-- main -->

# Book a crossing

[#2 input:email "Email" = "kim@ferry.test" (required)]
[#3 button "Reserve"]

Bikes, dogs and prams go free.

[#4 link "Terms" → /terms (off-screen)]

## Element Index (4 total, 3 visible)

Form fields (hint is the format the field expects, or a select’s options):
fields[1]{id,type,label,value,hint,state}:
  2,email,Email,kim@ferry.test,"",required

Other visible elements:
visible[2]{id,type,label,link}:
  1,link,Timetable,"${site.url("/times")}"
  3,button,Reserve,""

Off-screen (scroll to reveal):
offscreen[1]{id,type,label}:
  4,link,Terms`);
    const toon = await mcp.text("analyze_page", { format: "toon" });
    assert.deepEqual(toon.split("\n").slice(5, 10), [
      '  elements: "4 total, 3 visible"',
      "blocks[6]{id,region,kind,text,target,state}:",
      '  1,nav,link,Timetable,/times,""',
      '  "",main,h1,Book a crossing,"",""',
      '  2,main,"input:email",Email,kim@ferry.test,required',
    ]);
    assert.deepEqual((await analyze()).blocks.slice(0, 2), [
      { id: 1, region: "nav", kind: "link", text: "Timetable", target: "/times" },
      { region: "main", kind: "h1", text: "Book a crossing" },
    ]);
  });

  test("reads each kind of content", async () => {
    const foreign = site.elsewhere(site.serve("Foreign"));
    await open(`<section aria-label=News><h3>Late <i>news</i></h3></section><ul><li>One<li>Two</ul><p>—</p><blockquote>Said</blockquote>
      <pre>a\n  b</pre><dl><dt>Term<dd>Meaning</dl><img alt=Ferry><table><caption>Fares</caption><tr><th>Who<th>a|b<tr><td>Dog<td>0</table>
      <p hidden>No<p style=visibility:hidden>No</p><details><summary>More</summary>No</details><svg><text>No</text></svg>
      <div><template shadowrootmode=open>In <slot></slot></template>slot</div><iframe srcdoc="<p>Framed"></iframe><iframe src="${foreign}"></iframe>`);
    const body = (await mcp.text("analyze_page")).split("---\n\n")[1].split("\n\n## Element")[0];
    assert.deepEqual(body.split("\n\n"), [
      ...["<!-- section/News -->", "### Late news", "<!-- page -->", "- One\n- Two", "> Said", "```\na\n  b\n```", "**Term**", "Meaning"],
      ...["[image: Ferry]", "*Fares*", "| Who | a\\|b |\n| --- | --- |\n| Dog | 0 |", '[#1 button "More" (collapsed)]', "In slot"],
      ...["<!-- iframe -->", "Framed", "<!-- page -->", `[iframe: ${foreign}]`],
    ]);
  });

  test("describes each kind of element", async () => {
    const lines = await linesOf(`<a href="http://other.test/a?utm_source=x&id=2&si=1" aria-current=page><img alt=Logo></a>
      <input type=password name=pin value=secret readonly><textarea placeholder=Notes aria-label=Remarks>Hi</textarea>
      <select title=Day disabled>${[..."123456789"].map((day) => `<option>${day}`).join("")}</select>
      <label><input type=checkbox checked hidden>Return</label><input type=radio name=r aria-label=A><input type=radio name=r id=b checked><label for=b>B</label>
      <input aria-invalid=true aria-errormessage=e aria-label=Code><b id=e hidden>Too short</b><div contenteditable=true role=textbox title=Body>Draft</div>
      <div onclick=""><button aria-pressed=true aria-expanded=true>Inner</button></div><span style=cursor:pointer>Chip</span>
      <input type=submit value=Go><button aria-label=Buy>Buy two tickets</button><i role=tab aria-selected=true>Tab</i>`);
    assert.deepEqual(lines, [
      "1|link|Logo|other.test/a?id=2|current",
      "2|input:password|pin|••••|readonly",
      "3|textarea|Remarks|Hi|hint: Notes",
      "4|select|Day|1|disabled; hint: 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | …",
      "5|checkbox|Return|checked",
      "6|radio|A|unchecked; choice 1 of 2",
      "7|radio|B|checked; choice 2 of 2",
      "8|input:text|Code|invalid: Too short",
      "9|editable|Body|Draft",
      "10|button|Inner|expanded pressed",
      "11|button|Chip",
      "12|button|Go",
      "13|button|Buy",
      "text|Buy two tickets",
      "14|button|Tab|selected",
    ]);
  });

  test("tells of covers, modal dialogs, panels and the focus", async () => {
    await open(`<button>Under</button><div style="position:fixed;inset:0"></div>`);
    const covered = await analyze();
    assert.equal(covered.page.covered, "1 visible elements are behind something drawn over them (close it first)");
    assert.deepEqual(covered.lines, ["1|button|Under|covered"]);
    assert.equal(await error("click", { element_id: 1 }), "Error: Element 1 is covered");

    await open(`<p>Behind<dialog aria-label=Cookies><button>OK</button></dialog><script>document.querySelector("dialog").showModal()</script>`);
    const { page, lines } = await analyze();
    assert.deepEqual([page.modal, page.focused, lines], ["Cookies (only this dialog was read)", 1, ["1|button|OK"]]);

    await open(`<div style="height:400px;overflow:auto"><div style=height:1400px></div></div>`);
    assert.equal(await mcp.text("scroll", { direction: "down" }), "Scrolled down 500px");
    assert.equal((await analyze()).page.panelScroll, "50% (500px of 1400px); the content scrolls inside a panel");
    await open(ferry);
    await mcp.text("scroll", { direction: "down", amount: 390 });
    assert.equal((await analyze()).page.scroll, "50% (390px of 1500px)");
    await mcp.text("scroll", { direction: "up" });
    assert.equal(await mcp.text("scroll", { direction: "up" }), "Scrolled up 500px\nNothing moved: the page goes no further.");
  });

  test("a long page keeps the blocks from the viewport on, and every element", async () => {
    await open(`<body style=margin:0><button style=display:block;height:100px>First</button>${Array.from({ length: 200 }, (_, i) => `<p style="margin:0;height:100px;overflow:hidden">P${i} ${"word ".repeat(200)}`).join("")}<button>Last</button>`);
    await mcp.text("scroll", { direction: "down", amount: 5100 });
    const { page, blocks } = await analyze();
    const shown = blocks.filter((block) => !block.omitted);
    assert.equal(page.truncated, `showing ${shown.length} of 202 blocks; scroll and analyze again for the rest`);
    assert.match(shown[0].text, /^P50 /);
    const size = shown.map((block) => JSON.stringify(block)).join("\n").length;
    assert.ok(size <= 80000 && size > 78000, String(size));
    assert.deepEqual(blocks.at(-1), { id: 2, kind: "button", text: "Last", state: "off-screen", omitted: true });
    assert.deepEqual(decode(await mcp.text("analyze_page", { format: "toon" })).omitted.map(({ id }) => id), [1, 2]);
    assert.match(await mcp.text("analyze_page"), /offscreen\[2\]/);
  });

  test("awkward text survives TOON", async () => {
    const texts = ["true", "-1", "#1", "007", "1e5", "+1.5", "1.", "a,b", 'q"\\1', "[1]", "Tromsø 🚢"];
    await open(`${texts.map((text) => `<p>${text}`).join("")}<pre>\tx\x08y </pre><script>document.body.append("a\\ud800")</script>`);
    const toon = await mcp.text("analyze_page", { format: "toon" });
    assert.deepEqual(decode(toon).blocks.map(({ text }) => text), [...texts, "\tx\by", "a\ufffd"]);
    assert.equal(encode(decode(toon)), toon);
    await mcp.text("navigate", { url: "about:blank" });
    assert.match(await mcp.text("analyze_page", { format: "toon" }), /\nblocks: \[\]$/);
  });

  test("clicks the node that it numbered, until that has gone", async () => {
    const next = site.serve("<title>Next</title><button>Other</button>");
    await open(`<button style=margin-top:3000px onclick="document.title = event.isTrusted + this.dataset.acId; this.replaceWith(this.cloneNode(true))">Go</button>
      <button disabled>Off</button><iframe srcdoc="<a href='${next}' target=_top>Out</a>"></iframe>`);
    await analyze();
    assert.equal(await mcp.text("click", { element_id: 1 }), "Clicked element 1");
    assert.match(await error("click", { element_id: 1 }), /Element 1 not found/);
    assert.equal(await error("click", { element_id: 2 }), "Error: Element 2 is disabled");
    assert.equal(await title(), "true1");
    await mcp.text("click", { element_id: 3 });
    assert.match(await error("click", { element_id: 1 }), /Element 1 not found/);
    assert.equal(await title(), "Next");
  });

  test("types key by key, and chooses options", async () => {
    await open(`${recorder("keydown", "keypress", "beforeinput", "input", "keyup")}<form action=/respond><input name=body value=old></form>
      <input type=password><select><option value=m>Monday<option value=f>Friday</select><button onclick="document.title = seen.slice(-5)">Tell</button><input maxlength=2>`);
    await analyze();
    assert.equal(await mcp.text("type", { element_id: 1, text: "Tromsø" }), 'Typed "Tromsø" into element 1');
    await mcp.text("click", { element_id: 4 });
    assert.equal(await mcp.text("type", { element_id: 2, text: "hunter2" }), 'Typed "••••" into element 2');
    await mcp.text("type", { element_id: 3, text: "Friday" });
    assert.match(await error("type", { element_id: 3, text: "Never" }), /no option has the value 'Never'/);
    assert.equal(await error("type", { element_id: 4, text: "x" }), "Error: Element 4 does not take text");
    assert.match(await mcp.text("type", { element_id: 5, text: "abc" }), /\nThe field now holds "ab"$/);
    await mcp.text("type", { element_id: 5, text: "" });
    const { page, blocks } = await analyze();
    assert.equal(page.title, "keydown,keypress,beforeinput,input,keyup");
    assert.deepEqual(blocks.map(({ target }) => target), ["Tromsø", "••••", "Friday", undefined, undefined]);

    await mcp.text("click", { element_id: 1 });
    for (const key of ["End", "Backspace", "o"]) assert.equal(await mcp.text("press_key", { key }), `Pressed ${key}`);
    assert.equal(await error("press_key", { key: "F5" }), "Error: Unsupported key: F5");
    await mcp.text("press_key", { key: "Enter" });
    assert.match((await analyze()).page.url, /body=Tromso$/);
  });

  test("accepts alerts, and leaves other dialogs to press_key", async () => {
    await open(`<button onclick="alert('Hello')">A</button><button onclick="document.title = confirm('Sure?')">B</button>`);
    await analyze();
    assert.equal(await mcp.text("click", { element_id: 1 }), "Clicked element 1\nDialog (alert): Hello");
    for (const [key, answer] of [["Enter", "true"], ["Escape", "false"]]) {
      assert.equal(await mcp.text("click", { element_id: 2 }), "Clicked element 2\nDialog (confirm): Sure?");
      for (const [name, toolArguments] of [["analyze_page"], ["screenshot"], ["press_key", { key: "a" }], ["navigate", { url: "about:blank" }]])
        assert.equal(await error(name, toolArguments), "Error: A dialog is open");
      assert.equal(await mcp.text("press_key", { key }), `Pressed ${key}`);
      assert.equal(await title(), answer);
    }
  });

  test("navigates, waits and takes a picture", async () => {
    await mcp.text("navigate", { url: site.url("/respond?status=404&body=Gone") });
    assert.match(await error("navigate", { url: `http://127.0.0.1:${await closedPort()}/` }), /^Error: Navigation failed: CouldntConnect/);
    assert.match(await error("navigate", { url: "data:text/html,x" }), /^Error: Navigation failed: UnsupportedProtocol/);
    await open(`<script>setTimeout(() => location = "${site.serve("<body bgcolor=#ff0000><p id=late>")}", 200)</script>`);
    assert.equal(await mcp.text("wait", { selector: "#late" }), "Element found: #late");
    assert.equal(await error("wait", { selector: "#never", timeout: 100 }), "Error: Timed out after 100ms waiting for #never");
    assert.equal(await error("wait", { selector: "p[" }), "Error: Invalid selector: p[");
    const { content } = await mcp.call("screenshot");
    const picture = PNG.sync.read(Buffer.from(content[0].data, "base64"));
    assert.deepEqual([content.length, content[0].mimeType, picture.width, picture.height, ...picture.data.subarray(0, 3)], [1, "image/png", 1280, 720, 255, 0, 0]);
  });

  test("keeps tabs", async () => {
    const popup = site.serve("<title>Popup</title>");
    const first = await open(`<title>First</title><a href="${popup}" target=_blank>Open</a>`);
    await analyze();
    await mcp.text("click", { element_id: 1 });
    assert.equal(await title(), "First");
    assert.equal(await mcp.text("open_tab"), "Opened tab 3");
    assert.equal(await mcp.text("open_tab", { url: first }), `Opened tab 4 at ${first}`);
    assert.equal(await mcp.text("switch_tab", { tab_id: 2 }), "Switched to tab 2");
    await mcp.text("wait", { selector: "title" });
    assert.equal(await mcp.text("list_tabs"), `Tabs:\n  [tab 1] First, ${first}\n→ [tab 2] Popup, ${popup}\n  [tab 3] , about:blank\n  [tab 4] First, ${first}`);
    await mcp.text("switch_tab", { tab_id: 1 });
    assert.equal(await mcp.text("close_tab"), "Closed tab");
    assert.equal(await title(), "Popup");
    for (const name of ["switch_tab", "close_tab"]) assert.equal(await error(name, { tab_id: 1 }), "Error: Tab 1 not found");
    for (const id of [4, 3, 2]) await mcp.text("close_tab", { tab_id: id });
    assert.equal(await mcp.text("list_tabs"), "Tabs:\n→ [tab 5] , about:blank");
  });

  test("the official decoder reads the TOON of every saved page", { skip: skipWithoutShared || skipUnlessLoopbackOnly || (engine !== engines[0].engine && "the saved pages are slow on Chromium; set SKIFF_TEST_ENGINE") }, async (context) => {
    const server = await serveSavedPages();
    context.after(() => server.close());
    for (const page of savedPages) {
      await mcp.text("navigate", { url: `${server.origin}/${page}` });
      const toon = await mcp.text("analyze_page", { format: "toon" });
      assert.equal(encode(decode(toon, { strict: true })), toon, page);
    }
  });
}

test("the format comes from the argument, the variable or the flag", async () => {
  for (const [flag, variable, start] of [["toon", "", "page:"], ["toon", "jsonl", '{"page"']]) {
    const mcp = await startMcp({ args: [...args, "--page-format", flag], env: { OYA_PAGE_FORMAT: variable } });
    assert.ok((await mcp.text("analyze_page")).startsWith(start));
    assert.ok((await mcp.text("analyze_page", { format: "markdown" })).startsWith("---"));
    await mcp.close();
  }
  await assertFails(["mcp", ...args, "--page-format", "xml"], /--page-format/);
  await assertFails(["mcp", ...args], /OYA_PAGE_FORMAT/, { env: { OYA_PAGE_FORMAT: "xml" } });
  await assertFails(["mcp", "--page-format", "toon"], /needs --tools numbered/);
});
