import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const ferry = `<title>Ferry</title><meta name=description content="Island hops"><meta property=og:type content=website>
<script type="application/ld+json">{"@type":"Trip"}</script>
<h1>Ports</h1><p id=lead>Pick <b>one</b></p><p hidden>Hidden</p><a href="/oban">Oban</a> <a href="/mull">Mull</a>
<form action="/book" method=post><select name=port aria-label=Port><option value=oban>Oban<option value=mull selected>Mull</select>
<label><input type=checkbox name=bike>Bike</label><input name=pin type=password value=1234 aria-label=PIN required></form>`;

export function readingTests(it, b) {
  it("markdown and html read the page or one element", async () => {
    await b.open("<h1>Ports</h1><p id=lead>Pick <b>one</b><script>1</script></p><nav>Menu</nav>");
    assert.equal(await b.text("markdown"), "# Ports\n\nPick **one**\n\nMenu\n");
    assert.equal(await b.text("markdown", { strip: { shell: true } }), "# Ports\n\nPick **one**\n");
    const backendNodeId = await b.idOf("#lead");
    for (const target of [{ selector: "#lead" }, { backendNodeId }, { selector: "#lead", backendNodeId: 999999 }]) {
      assert.equal(await b.text("markdown", target), "Pick **one**\n");
      assert.equal(await b.text("html", { ...target, strip: { js: true } }), '<p id="lead">Pick <b>one</b></p>');
    }
    assert.match(await b.error("markdown", { selector: "#none" }), /^NodeNotFound: .*#none/);
    assert.match(await b.error("html", { backendNodeId: 999999 }), /^NodeNotFound/);
    assert.match(await b.error("html", { selector: "p[" }), /^InvalidParams: .*not a valid CSS selector/);
  });

  it("a long read is cut, and offset reads on", async () => {
    await b.open(`<p>${"é".repeat(40000)}`);
    assert.match(await b.text("markdown"), /^é{30000}\n\n\[truncated\]\n\[read on with offset: 60000\]$/);
    assert.equal(await b.text("markdown", { offset: 60000 }), `${"é".repeat(10000)}\n`);
    assert.equal((await b.text("markdown", { maxBytes: 0 })).length, 40001);
    assert.match(await b.text("html", { selector: "p", maxBytes: 6, offset: 1 }), /^p>éé\n\n\[truncated\]/);
  });

  it("html keeps deep trees, long text, templates and whitespace", async () => {
    const markup = `<main>${"<div>".repeat(300)}${"x".repeat(20000)}${"</div>".repeat(300)} <template><i>a</i></template><!--c--><svg viewBox="0 0 1 1"><clipPath></clipPath></svg></main>`;
    await b.open(markup);
    assert.equal(await b.raw("html", { selector: "main", maxBytes: 0 }), markup);
  });

  it("readers follow style sheets", async () => {
    await b.open(`<style>.gone{display:none}.flat{display:contents}.late{content-visibility:auto;margin-top:9000px}</style>
      <p class=gone>No</p><div class=flat><p>Yes</div><details><summary>More</summary>Folded</details><div class=late><p>Far</div>`);
    assert.equal(await b.text("markdown"), "Yes\n\nMore\n\nFar\n");
    assert.doesNotMatch(await b.text("html", { strip: { invisible: true } }), /No</);
  });

  it("tree shows roles, names and live state", async () => {
    await b.open(ferry);
    await b.run("document.querySelector('[name=bike]').indeterminate = true");
    assert.equal(
      await b.text("tree"),
      `# RootWebArea 'Ferry'
 # heading 'Ports'
 # paragraph
  # 'Pick one'
 # [i] link 'Oban'
 # [i] link 'Mull'
 # form
  # [i] combobox 'Port' value='mull' options=['oban','mull'*]
  # [i] checkbox 'Bike' [mixed]
  # [i] textbox 'PIN' value='*****'
`,
    );
  });

  it("tree takes a subtree, a depth, a budget and a diff", async () => {
    await b.open(`<h1>Fares</h1><ul>${Array.from({ length: 50 }, (_, i) => `<li><a href="/${i}">Fare ${i}</a>`).join("")}</ul>`);
    assert.doesNotMatch(await b.text("tree", { maxDepth: 3 }), /Fare 1/);
    assert.doesNotMatch(await b.text("tree", { backendNodeId: await b.idOf("ul") }), /Fares/);
    const cut = await b.raw("tree", { maxBytes: 400 });
    assert.ok(cut.length <= 400 && !cut.includes("Fare 49"));
    assert.match(await b.text("tree", { offset: Number(cut.match(/offset (\d+)/)[1]) }), /Fare 49/);
    assert.equal(await b.text("tree", { diff: true }), "No visible change.");
    await b.run("document.querySelector('h1').textContent = 'Prices'; document.querySelector('li').remove()");
    assert.equal(await b.text("tree", { diff: true }), "Changes:\n- # [i] link 'Fare 0'\n~ # heading 'Prices'");
  });

  it("selectors and ids reach into shadow roots and frames", async () => {
    const inner = b.serve("<button id=pay>Pay</button>").replace(b.server.origin, b.server.crossSiteOrigin);
    await b.open(`<div id=host><template shadowrootmode=closed><p>Shadow <slot></slot></template>slotted</div><iframe src="${inner}"></iframe>`);
    assert.equal(await b.text("markdown", { selector: "#host >>> p" }), "Shadow slotted\n");
    const backendNodeId = Number((await b.raw("tree")).match(/(\d+) \[i\] button 'Pay'/)[1]);
    const { selector } = await b.json("nodeDetails", { backendNodeId });
    assert.equal(selector, "iframe >>> #pay");
    assert.equal(await b.idOf(selector), backendNodeId);
  });

  it("the JSON readers describe links, controls, forms and metadata", async () => {
    await b.open(`${ferry}<div id=card>Card</div><script>card.addEventListener("click", () => {})</script>`);
    assert.deepEqual(await b.json("links", { limit: 1 }), [{ text: "Oban", href: "/oban" }]);
    const controls = await b.json("interactiveElements");
    assert.deepEqual(controls.map((control) => control.tagName), ["a", "a", "select", "input", "input", "div"]);
    assert.deepEqual([controls[5].type, controls[5].listeners], ["listener", ["click"]]);
    const [form] = await b.json("detectForms");
    assert.deepEqual([form.action, form.method, form.fields[0].value, form.fields[2].value], ["/book", "post", "mull", "*****"]);
    const data = await b.json("structuredData");
    assert.deepEqual([data.jsonLd, data.openGraph, data.meta.description], [['{"@type":"Trip"}'], { type: "website" }, "Island hops"]);
    assert.match(await b.error("nodeDetails", { backendNodeId: 999999 }), /^NodeNotFound/);
  });

  it("findElement filters by role and name", async () => {
    await b.open(ferry);
    const names = async (query) => (await b.json("findElement", query)).map((control) => control.name);
    assert.deepEqual(await names({ role: "LINK" }), ["Oban", "Mull"]);
    assert.deepEqual(await names({ role: "link", name: "ul" }), ["Mull"]);
    assert.deepEqual(await names({ name: "/^p/" }), ["Port", "PIN"]);
    assert.match(await b.error("findElement"), /^InvalidParams/);
    assert.match(await b.error("findElement", { name: "/(/" }), /regex/);
  });

  it("screenshot sizes its picture", async () => {
    const url = b.serve("<body style='margin:0;height:3000px'><p id=box style='margin:2000px 0 0;width:200px;height:100px;background:red'>");
    const inline = await b.call("screenshot", { url, timeout: 5000 });
    assert.deepEqual([inline.content[0].type, inline.content[0].mimeType, inline.text], ["image", "image/png", "PNG, 1280x720"]);
    assert.equal(await b.text("screenshot", { selector: "#box" }), "PNG, 200x100");
    assert.equal(await b.text("screenshot", { backendNodeId: await b.idOf("#box") }), "PNG, 200x100");
    const file = join(b.folder, "shots/full.png");
    assert.equal(await b.text("screenshot", { path: "shots/full.png", fullPage: true }), `Saved 1920x5000 PNG to ${file}`);
    assert.equal(readFileSync(file).readUInt32BE(20), 5000);
    assert.match(await b.error("screenshot", { selector: "head" }), /^NotActionable/);
  });

  it("screenshot hides what strip names, and puts it back", async () => {
    const shoot = async (strip) => (await b.call("screenshot", { strip })).content[0].data;
    await b.open("<p>The timetable for the whole summer");
    const plain = await shoot({});
    await b.open("<nav>Menu</nav><p style='margin-top:16px'>The timetable for the whole summer");
    const markup = await b.text("html");
    assert.notEqual(await shoot({}), plain);
    assert.equal(await shoot({ shell: true }), plain);
    assert.equal(await b.text("html"), markup);
  });
}
