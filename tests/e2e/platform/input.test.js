// Dragging, selecting, editing and choosing files, by the input that drivers send.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { startCdp } from "../../support/cdp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";

const server = await startServer();
after(() => server.close());

const dragPage = `<div id=crate draggable=true></div><div id=hold></div><script>
  for (const type of ["dragstart", "dragenter", "drop", "dragend", "click"])
    addEventListener(type, (event) => log.push(type + " " + event.target.id));
  crate.ondragstart = (event) => event.dataTransfer.setData("text/plain", "rope");
  hold.ondragover = hold.ondragenter = (event) => event.preventDefault();
  hold.ondrop = (event) => (hold.textContent = event.dataTransfer.getData("text/plain"));
</script>`;

const keyCodes = { Backspace: 8, Enter: 13, End: 35, Home: 36, ArrowLeft: 37, ArrowRight: 39, Delete: 46 };
const [control, shift] = [2, 8];

for (const { engine, skip } of engines)
  describe(engine, { skip }, () => {
    let page;
    before(async () => (page = await startCdp(engine)));
    after(() => page.close());

    function open(markup) {
      const body = `<!doctype html><style>body { margin: 0; font: 20px/50px monospace } body > * { display: block; width: 400px; min-height: 50px }</style><script>log = []</script>${markup}`;
      return page.open(server.url(`/respond?${new URLSearchParams({ type: "text/html", body })}`));
    }
    const mouse = (type, x, y, clickCount = 1) =>
      page.call("Input.dispatchMouseEvent", { type, x, y, button: "left", buttons: type === "mouseReleased" ? 0 : 1, clickCount });
    async function click(x, y, count) {
      await mouse("mousePressed", x, y, count);
      await mouse("mouseReleased", x, y, count);
    }
    async function press(key, modifiers = 0) {
      const text = modifiers & control ? "" : key === "Enter" ? "\r" : key.length === 1 ? key : "";
      const event = { key, modifiers, windowsVirtualKeyCode: keyCodes[key] ?? key.toUpperCase().charCodeAt(0) };
      await page.call("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
      await page.call("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }

    test("the mouse drags an element and drops its data", async () => {
      await open(dragPage);
      await mouse("mousePressed", 20, 20);
      for (const y of [30, 40, 70, 80]) await mouse("mouseMoved", 20, y);
      await mouse("mouseReleased", 20, 80);
      await page.evaluate("new Promise(function check(done) { log.at(-1)?.startsWith('dragend') ? done() : setTimeout(check, 10, done) })");
      const [text, log] = await page.evaluate("[hold.textContent, log.filter((entry) => entry !== 'dragenter crate')]");
      assert.deepEqual([text, log], ["rope", ["dragstart crate", "dragenter hold", "drop hold", "dragend crate"]]);
    });

    test("a driver intercepts a drag and drops it itself", async () => {
      await open(dragPage);
      await page.call("Input.setInterceptDrags", { enabled: true });
      const intercepted = page.next("Input.dragIntercepted");
      await mouse("mousePressed", 20, 20);
      await mouse("mouseMoved", 20, 40);
      const { data } = await intercepted;
      assert.deepEqual(data.items, [{ mimeType: "text/plain", data: "rope" }]);
      for (const type of ["dragEnter", "dragOver", "drop"]) await page.call("Input.dispatchDragEvent", { type, x: 20, y: 70, data });
      await mouse("mouseReleased", 20, 70);
      await page.call("Input.setInterceptDrags", { enabled: false });
      assert.equal(await page.evaluate("hold.textContent"), "rope");
    });

    test("a click on a file input's label opens its chooser", async () => {
      await open("<label for=file>Choose</label><input id=file type=file multiple hidden>");
      await page.call("Page.setInterceptFileChooserDialog", { enabled: true });
      const opened = page.next("Page.fileChooserOpened");
      await click(20, 20);
      const { mode, backendNodeId } = await opened;
      await page.call("DOM.setFileInputFiles", { backendNodeId, files: [import.meta.filename] });
      assert.deepEqual([mode, await page.evaluate("file.files[0].name")], ["selectMultiple", "input.test.js"]);
      assert.equal(await page.evaluate("navigator.userActivation.hasBeenActive"), true);
    });

    test("clicks place the caret and select words, and a drag selects text", async () => {
      await open("<p id=words style='margin: 0'>port and starboard</p><input id=field value='fore aft' style='font: inherit'>");
      await click(70, 25, 2);
      assert.equal(await page.evaluate("String(getSelection())"), "and");
      await click(300, 25);
      await mouse("mousePressed", 1, 25);
      await mouse("mouseMoved", 49, 25);
      await mouse("mouseReleased", 49, 25);
      assert.equal(await page.evaluate("String(getSelection())"), "port");
      assert.equal(await page.evaluate("document.caretPositionFromPoint(61, 25).offset"), 5);
      await click(52, 75);
      await press("!");
      assert.equal(await page.evaluate("field.value"), "fore! aft");
    });

    test("keys move through a field, and cut and paste", async () => {
      await open("<input id=field value='fore aft' onpaste='log.push(event.clipboardData.getData(`text/plain`))'>");
      await click(390, 25);
      await press("ArrowLeft", control | shift);
      await press("x", control);
      await press("Home");
      await press("v", control);
      await press("Delete");
      assert.deepEqual(await page.evaluate("[field.value, log]"), ["aftore ", ["aft"]]);
    });

    test("contenteditable splits and joins paragraphs, and takes formatting", async () => {
      await open("<div id=editor contenteditable><p>ab</p></div>");
      const markup = () => page.evaluate("editor.innerHTML");
      await page.evaluate("editor.focus(); getSelection().collapse(editor.firstChild.firstChild, 1)");
      await press("Enter");
      await press("c");
      assert.equal(await markup(), "<p>a</p><p>cb</p>");
      await press("Home");
      await press("Backspace");
      assert.equal(await markup(), "<p>acb</p>");
      await press("ArrowRight", shift);
      await press("b", control);
      assert.equal(await markup(), "<p>a<b>c</b>b</p>");
      assert.equal(await page.evaluate("document.queryCommandState('bold')"), true);
      await page.evaluate("document.execCommand('formatBlock', false, 'h1'); document.execCommand('bold'); document.execCommand('selectAll')");
      await page.evaluate("document.execCommand('insertText', false, '<z>')");
      assert.equal(await page.evaluate("editor.querySelector('h1').textContent"), "<z>");
    });
  });
