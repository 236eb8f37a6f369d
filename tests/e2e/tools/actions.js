import assert from "node:assert/strict";

/** A script that notes each of these events, with a ? when it is not trusted. */
export const recorder = (...types) =>
  `<script>var seen = []; for (const type of ${JSON.stringify(types)}) addEventListener(type, (e) => seen.push(type + (e.isTrusted ? "" : "?")), true)</script>`;

export function actionTests(it, b) {
  it("an action needs a target that exists", async () => {
    await b.open("<p>Old");
    const backendNodeId = await b.idOf("p");
    await b.run("document.querySelector('p').remove()");
    assert.match(await b.error("click"), /^InvalidParams: give a selector or a backendNodeId/);
    assert.match(await b.error("click", { backendNodeId }), /^NodeNotFound/);
    assert.match(await b.error("hover", { selector: "#none" }), /^NodeNotFound/);
    assert.match(await b.error("press", { key: "Hello" }), /^InvalidParams: unknown key 'Hello'/);
  });

  it("click scrolls, sends trusted events and reports what changed", async () => {
    await b.open(`<title>Shop</title>${recorder("pointerdown", "mousedown", "focusin", "pointerup", "mouseup", "click")}
      <button style="margin-top:5000px" onclick="fetch('/slow?ms=300&body=Added').then((r) => r.text()).then((t) => this.after(t))">Add</button>`);
    assert.equal(await b.text("click", { selector: "button" }), "Clicked element (selector: button). Page url: /page, title: Shop\nChanges:\n+ # 'Added'");
    assert.equal(await b.run("seen.join()"), "pointerdown,mousedown,focusin,pointerup,mouseup,click");
  });

  it("click follows a navigation, and reports one that fails", async () => {
    const next = b.serve("<title>Next</title><a href='/redirect'>Loop</a>");
    await b.open(`<a href="/redirect?to=${next}">Go</a>`);
    const result = await b.call("click", { backendNodeId: await b.idOf("a") });
    assert.equal(result.text, "Clicked element (backendNodeId: #). Page url: /page, title: Next");
    assert.deepEqual(result.structuredContent, { url: next, httpStatus: 200, title: "Next" });
    assert.match(await b.text("click", { selector: "a" }), /\nnavigation failed: TooManyRedirects/);
  });

  it("click waits for its target to appear and be uncovered", async () => {
    await b.open(`<div id=veil style="position:fixed;inset:0"></div><script>
      setTimeout(() => document.body.insertAdjacentHTML("beforeend", "<button onclick='window.hit=1'>Go</button>"), 200);
      setTimeout(() => veil.remove(), 500)</script>`);
    await b.text("click", { selector: "button" });
    assert.equal(await b.run("hit"), "1");
  });

  it("click says what is in the way, and sends nothing", async () => {
    await b.open(`${recorder("mousedown")}<button id=off disabled><b>Off</b></button><button id=unseen hidden>Unseen</button>
      <button id=under>Under</button><div id=banner style="position:fixed;inset:0"></div>`);
    assert.equal(await b.error("click", { selector: "#off b" }), "NotActionable: element (selector: #off b): it is disabled");
    assert.equal(await b.error("click", { selector: "#unseen" }), "NotActionable: element (selector: #unseen): it is hidden");
    assert.match(await b.error("click", { selector: "#under" }), /^NotActionable: .*covered by #banner/);
    assert.equal(await b.run("seen"), "[]");
  });

  it("click reaches past sticky bars, and into scrollers, shadow roots and frames", async () => {
    const button = (name) => `<button onclick="this.textContent='${name} done'"><span>${name}</span></button>`;
    const inner = b.serve(`<div style="height:900px"></div>${button("frame")}`).replace(b.server.origin, b.server.crossSiteOrigin);
    await b.open(`<p id=top>${button("top")}</p><div id=list style="height:50px;overflow:auto"><div style="height:400px"></div>${button("list")}</div>
      <div id=host><template shadowrootmode=closed><button onclick="this.append(' done')"><slot></slot></button></template>shadow</div>
      <iframe style="margin:2000px 70px;padding:30px;border:20px solid" src="${inner}"></iframe>
      <div style="position:fixed;left:0;right:0;bottom:0;height:300px"></div>`);
    for (const [selector, name] of [["iframe >>> button", "frame"], ["#host >>> button", "shadow"], ["#list button", "list"], ["#top button", "top"]])
      assert.match(await b.text("click", { selector }), new RegExp(`\n~ # \\[i\\] button '${name} done'`));
  });

  it("click waits for a moving target, and reaches an icon through its button", async () => {
    await b.open(`<style>@keyframes slide { to { margin-left: 900px } }</style>
      <button style="animation: slide 1s linear forwards" onclick="this.append(' hit')"><b style="pointer-events:none">Go</b></button>`);
    assert.match(await b.text("click", { selector: "b" }), /button 'Go hit'/);
  });

  it("a press that lands on something else is withheld, and is no success", async () => {
    await b.open(`<button>Go</button><div id=trap hidden style="position:fixed;inset:0" onclick="window.trapped = true"></div><script>
      addEventListener("pointerdown", () => (trap.hidden = false), true);
      addEventListener("pointerup", () => setTimeout(() => (trap.hidden = true)), true)</script>`);
    assert.match(await b.error("click", { selector: "button" }), /^NotActionable: /);
    assert.equal(await b.run("window.trapped"), "undefined");
  });

  it("a click that opens a dialog succeeds and says so", async () => {
    await b.open(`<button onclick="alert('Hi'); this.textContent = confirm('Sure?')">Go</button>`);
    const text = await b.text("click", { selector: "button" });
    assert.match(text, /^Clicked .*\nThe page opened the confirm dialog "Sure\?".*\nAccepted the alert dialog "Hi"\.$/);
    assert.match(await b.text("dialog", { accept: false }), /^Dismissed the confirm dialog/);
    assert.equal(await b.run("document.body.innerText"), "false");
  });

  it("a new window becomes the current page, until it closes", async () => {
    const popup = b.serve("<title>Popup</title><button onclick='window.close()'>Done</button>");
    await b.open(`<title>Main</title><a target=_blank href="/slow?ms=400&type=text/html&body=<title>Slow</title>">Slow</a><button onclick="window.open('${popup}')">Open</button>`);
    assert.equal(await b.text("click", { selector: "button" }), "Clicked element (selector: button). Opened a new window; tools now act on it. Page url: /page, title: Popup");
    assert.equal(await b.text("click", { selector: "button" }), "Clicked element (selector: button). The window closed. Page url: /page, title: Main");
    assert.match(await b.text("click", { selector: "a" }), /Opened a new window.*title: Slow$/);
    await b.text("tabs", { action: "close" });
    assert.equal(await b.run("document.title"), "Main");
  });

  it("hover applies :hover", async () => {
    await b.open("<style>ul{display:none}div:hover ul{display:block}</style><div>Menu<ul><li><a href=/x>Item</a></ul></div><p style='margin-top:300px'>Away");
    await b.text("hover", { backendNodeId: await b.idOf("p") });
    assert.equal(await b.text("hover", { selector: "div" }), "Hovered element (selector: div). Page url: /page, title: (none)\nChanges:\n+ # [i] link 'Item'");
  });

  it("press types, edits and submits", async () => {
    await b.open(`<form action="/echo"><input name=q value=old></form><script>var keys = []; document.onkeydown = (e) => { keys.push(e.key); }</script>`);
    assert.equal(await b.text("press", { key: "esc" }), "Pressed key 'Escape'. Page url: /page, title: (none)\nNo visible change.");
    await b.text("press", { key: "ctrl+a", selector: "input" });
    for (const key of ["Shift+o", "space", "+"]) await b.text("press", { key });
    assert.equal(await b.run("keys.join('|')"), "Escape|Control|a|Shift|O| |+");
    assert.match(await b.text("press", { key: "\n", backendNodeId: await b.idOf("input") }), /^Pressed key 'Enter'\. Page url: \/echo\?q=O\+%2B,/);
  });

  it("scroll moves the window or a container, and reports where it ended", async () => {
    await b.open(`${recorder("scroll")}<body style="margin:0;width:3000px;height:3000px"><div id=box style="height:100px;overflow:auto"><p style="margin:0;height:400px">In</div><h1>Out</h1>`);
    const head = async (args) => (await b.text("scroll", args)).split("\n")[0];
    assert.equal(await head({ x: 20, y: 500 }), "Scrolled window to x: 20, y: 500");
    await b.text("waitForScript", { script: "seen.includes('scroll')" });
    assert.equal(await head({ y: 99999 }), "Scrolled window to x: 20, y: 1920");
    assert.equal(await head({ selector: "#box", y: 50 }), "Scrolled element (selector: #box) to x: 0, y: 50");
    assert.equal(await head({ backendNodeId: await b.idOf("p"), y: 999 }), "Scrolled scroll container (backendNodeId: #) of element (backendNodeId: #) to x: 0, y: 300");
    assert.equal(await head({ selector: "h1", y: 0 }), "Scrolled window to x: 20, y: 0");
  });
}
