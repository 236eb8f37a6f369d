import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { recorder } from "./actions.js";

export function formTests(it, b) {
  const valueOf = (selector) => b.run(`document.querySelector("${selector}").value`);

  it("form tools refuse the wrong kind of element", async () => {
    await b.open("<p>Text</p><input type=checkbox>");
    assert.match(await b.error("fill", { selector: "p", value: "x" }), /^InvalidParams: .*<p> is not a text field/);
    assert.match(await b.error("fill", { selector: "input", value: "x" }), /^InvalidParams: .*use setChecked/);
    assert.match(await b.error("selectOption", { selector: "p", value: "x" }), /^InvalidParams: .*not a <select>/);
    assert.match(await b.error("setChecked", { selector: "p" }), /^InvalidParams: .*not a checkbox/);
  });

  it("fill replaces text with trusted input", async () => {
    await b.open(`${recorder("focusin", "beforeinput", "input", "change")}<input aria-label=Port value=old><textarea>old</textarea><div contenteditable><b>old</b></div>`);
    assert.equal(
      await b.text("fill", { selector: "input", value: "Oban" }),
      `Filled element (selector: input) with "Oban". Page url: /page, title: (none)\nChanges:\n~ # [i] textbox 'Port' value='Oban'`,
    );
    assert.equal(await b.run("seen.join()"), "focusin,beforeinput,input,change?");
    await b.text("fill", { backendNodeId: await b.idOf("textarea"), value: 'two\n"lines"' });
    assert.equal(await valueOf("textarea"), 'two\n"lines"');
    await b.text("fill", { selector: "div", value: "<i>text</i>" });
    assert.equal(await b.run("document.querySelector('div').textContent"), "<i>text</i>");
    await b.text("fill", { selector: "input", value: "" });
    assert.equal(await valueOf("input"), "");
  });

  it("fill says when the field holds something else, or takes nothing", async () => {
    await b.open(`<input id=short maxlength=3><input id=day type=date><input id=fixed readonly>`);
    assert.match(await b.text("fill", { selector: "#short", value: "Tobermory" }), /^Filled .* with "Tobermory", but the field now holds "Tob"\./);
    await b.text("fill", { selector: "#day", value: "2031-12-24" });
    assert.match(await b.error("fill", { selector: "#day", value: "soon" }), /^InvalidParams: .*does not take 'soon'/);
    assert.equal(await valueOf("#day"), "2031-12-24");
    assert.match(await b.error("fill", { selector: "#fixed", value: "x" }), /^NotActionable: .*read-only/);
  });

  it("React sees what is filled, chosen and checked", async () => {
    await b.open(`<div id=root></div><script src="/node_modules/react/umd/react.production.min.js"></script>
      <script src="/node_modules/react-dom/umd/react-dom.production.min.js"></script><script>
      const h = React.createElement;
      function Form() {
        const [state, set] = React.useState({ name: "", day: "", port: "a", bike: false });
        window.state = state;
        const bind = (id, key = "value") => ({ id, [key]: state[id], onChange: (e) => set({ ...state, [id]: e.target[key] }) });
        return [h("input", bind("name")), h("input", { type: "date", ...bind("day") }),
          h("select", bind("port"), h("option", null, "a"), h("option", null, "b")), h("input", { type: "checkbox", ...bind("bike", "checked") })];
      }
      ReactDOM.createRoot(root).render(h(Form))</script>`);
    await b.text("fill", { selector: "#name", value: "Ada" });
    await b.text("fill", { selector: "#day", value: "2031-12-24" });
    await b.text("selectOption", { selector: "#port", value: "b" });
    await b.text("setChecked", { selector: "#bike" });
    assert.equal(await b.run("state"), '{"name":"Ada","day":"2031-12-24","port":"b","bike":true}');
  });

  it("selectOption chooses by value or text, and lists the choices otherwise", async () => {
    await b.open(`${recorder("input", "change")}<select><option value=o>Oban<option value=m>Mull<option value=i disabled>Iona</select>`);
    assert.match(await b.text("selectOption", { selector: "select", value: "m" }), /^Selected option 'm' \(selector: select\)\. Page url/);
    assert.deepEqual([await valueOf("select"), await b.run("seen.join()")], ["m", "input?,change?"]);
    await b.text("selectOption", { backendNodeId: await b.idOf("select"), value: "Oban" });
    assert.equal(await valueOf("select"), "o");
    assert.match(await b.error("selectOption", { selector: "select", value: "x" }), /^InvalidParams: .*'o', 'm', 'i'$/);
    assert.match(await b.error("selectOption", { selector: "select", value: "i" }), /^NotActionable: .*disabled/);
  });

  it("setChecked clicks only when it must, and checks the outcome", async () => {
    await b.open(`${recorder("change")}<input id=bike type=checkbox><input id=radio type=radio><input id=stuck type=checkbox onclick="return false">
      <label><input id=styled type=checkbox style="display:none">Styled</label>`);
    assert.match(await b.text("setChecked", { selector: "#bike" }), /^Set element \(selector: #bike\) to checked\..*\nChanges:\n~ .*\[checked\]$/);
    assert.match(await b.text("setChecked", { selector: "#bike", checked: true }), /No visible change\.$/);
    assert.match(await b.text("setChecked", { backendNodeId: await b.idOf("#bike"), checked: false }), /to unchecked\./);
    await b.text("setChecked", { selector: "#styled" });
    assert.equal(await b.run("[seen.join(), styled.checked]"), '["change,change,change",true]');
    assert.match(await b.error("setChecked", { selector: "#radio", checked: false }), /^InvalidParams/);
    assert.match(await b.error("setChecked", { selector: "#stuck" }), /^NotActionable: .*did not let it become checked/);
  });

  it("upload takes only files inside the working folder", async () => {
    await b.open("<input type=file>");
    symlinkSync(import.meta.filename, join(b.folder, "link"));
    const refusal = (path) => b.error("upload", { selector: "input", paths: [path] });
    for (const path of ["../x", import.meta.filename]) assert.equal(await refusal(path), "path must be relative and must not contain '..' segments");
    assert.match(await refusal("link"), /^path must name a file inside the working folder/);
    assert.match(await refusal("absent.txt"), /^there is no file at /);
  });

  it("upload sets a file input, even a hidden one", async () => {
    writeFileSync(join(b.folder, "ticket.txt"), "one way");
    await b.open(`${recorder("change")}<input type=file hidden>`);
    assert.match(await b.text("upload", { backendNodeId: await b.idOf("input"), paths: ["ticket.txt"] }), /^Set 1 file\(s\) on element/);
    assert.equal(await b.run("return [seen.join(), await document.querySelector('input').files[0].text()]"), '["change","one way"]');
    assert.match(await b.error("upload", { selector: "input", paths: ["ticket.txt", "ticket.txt"] }), /^InvalidParams: .*one file/);
  });
}
