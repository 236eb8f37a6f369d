import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { recorder } from "../../tools/actions.js";
import { named } from "./agent.js";

const field = (name, value) => ({ ...named(name, { exact: true }), value });
const handoff = "attention_required none credential_handoff";

export function actingTests(test, agent) {
  test("clicks in each way, and checks what was expected", async () => {
    await agent.open(`<button onmousedown="seen.push([event.button, event.detail, event.shiftKey].join())" oncontextmenu="return false" onmouseover="over = true">Go</button>
      <a href="${agent.site.serve("Arrived")}">Leave</a><script>var seen = []</script>`);
    assert.equal((await agent.facts("hover", named("Go"))).hovered, true);
    assert.equal(await agent.value("over"), true);
    await agent.facts("click", { ...named("Go"), click_count: 2, modifiers: ["Shift"] });
    await agent.facts("click", { ...named("Go"), button: "secondary" });
    await agent.refuses("failed applied expectation_unmet", "click", { ...named("Go"), button: "middle", expect: { condition: "text_present", value: "Never" } });
    assert.deepEqual(await agent.value("seen"), ["0,1,true", "0,2,true", "2,1,false", "1,1,false"]);
    const { activated, landing } = await agent.facts("click", { ...named("Leave"), expect: { condition: "text_present", value: "Arrived" } });
    assert.deepEqual([activated, Object.keys(landing)], [true, ["url", "document_generation"]]);
  });

  test("says what is in an action's way, and sends nothing", async () => {
    await agent.open(`${recorder("mousedown", "keydown")}<button disabled>Off</button><input aria-label=Fixed readonly><button id=shy>Shy</button>
      <p style=position:relative><button>Under</button><i style="position:absolute;inset:-5px"></i>`);
    const shy = await agent.target("Shy");
    await agent.value("shy.hidden = true");
    const quickly = { timeout_ms: 1500, visual_settle: false };
    await agent.refuses("disabled", "click", { ...named("Off"), ...quickly });
    await agent.refuses("not_visible", "click", { ...named("Under"), ...quickly });
    await agent.refuses("not_visible", "click", { target: shy, ...quickly });
    await agent.refuses("read_only", "type_text", { ...named("Fixed"), text: "a", ...quickly });
    await agent.refuses("not_editable", "type_text", { ...named("Under"), text: "a" });
    await agent.refuses("not_editable", "type_text", { focused: true, text: "a" });
    assert.deepEqual(await agent.value("seen"), []);
  });

  test("scrolls and drags", async () => {
    await agent.open(`<body style="margin:0;height:9000px"><div style="height:200px;overflow:auto"><div style=height:2000px></div></div>
      <button draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'cargo')">Crate</button>
      <button ondragover="event.preventDefault()" ondrop="got = event.dataTransfer.getData('text/plain')">Hold</button>
      <div style=height:100px onmousedown="from = event.x" onmouseup="to = event.x"></div><button style=position:absolute;top:6000px>Far</button>`);
    const { view } = await agent.facts("screenshot");
    const wheel = await agent.facts("scroll", { view, x: 50, y: 50, ticks: 2, direction: "down" });
    assert.deepEqual([wheel.scrolled, wheel.y], [true, 200]);
    await agent.facts("drag", { view, start_x: 20, start_y: 280, end_x: 120, end_y: 280 });
    assert.equal((await agent.facts("drag", { source_selector: { name: "Crate" }, destination_target: await agent.target("Hold") })).dragged, true);
    assert.deepEqual(await agent.value("[from, to, got]"), [20, 120, "cargo"]);
    const height = await agent.value("document.documentElement.clientHeight");
    assert.equal((await agent.facts("scroll")).y, Math.round(height / 2));
    assert.equal((await agent.facts("scroll", { direction: "up", amount: "small" })).y, Math.round(height / 2) - Math.round(height / 4));
    assert.equal((await agent.facts("scroll", { direction: "left" })).scrolled, false);
    assert.ok((await agent.facts("scroll", named("Far"))).y > 5000);
  });

  test("types and presses keys", async () => {
    await agent.open(`${recorder("keydown")}<input aria-label=Port value=Os><input aria-label=Next>`);
    const typed = await agent.facts("type_text", { ...named("Port"), text: "lø" });
    assert.deepEqual([typed.typed, typed.character_count, await agent.value("[document.activeElement.value, seen]")], [true, 2, ["Oslø", ["keydown", "keydown"]]]);
    await agent.facts("type_text", { focused: true, text: "Bodø", clear_first: true });
    await agent.facts("press_key", { key: "ArrowLeft", repeat: 2, modifiers: ["Shift"] });
    assert.equal((await agent.call("press_key", { key: "Backspace" })).summary, "Pressed Backspace on 127.0.0.1.");
    await agent.facts("press_key", { strokes: ["a", "Space"], repeat: 2, ...named("Next") });
    assert.deepEqual(await agent.value("[...document.querySelectorAll('input')].map((input) => input.value)"), ["Bo", "a a "]);
    await agent.facts("type_text", { focused: true, text: "", clear_first: true });
    assert.equal(await agent.value("document.activeElement.value"), "");
  });

  test("fills a form only when every field fits, and proves the submit", async () => {
    await agent.open(`<form action=/echo><input name=port aria-label=Port value=old required><input type=date name=date aria-label=Date>
      <select name=deck aria-label=Deck><option value=a>Upper<option value=b>Lower<option value=c>Same<option value=d>Same<option disabled>Full</select>
      <select name=pets multiple aria-label=Pets><option>Dog<option>Cat<option selected>Fish</select><input type=checkbox name=bike aria-label=Bike>
      <input type=radio name=way value=back aria-label=Return><input type=file aria-label=Photo><input aria-label=Stubborn oninput="this.value = ''">
      <button>Book</button></form><form><button>Other</button></form>`);
    const wrong = [field("Port", "new"), field("Deck", "Attic"), field("Deck", "Same"), field("Deck", "Full"), field("Deck", ["a", "b"]), field("Bike", "yes"), field("Date", "24/12"), field("Photo", "a.png")];
    const { problems } = await agent.refuses("field_value_rejected", "fill_form", { fields: wrong });
    assert.deepEqual(problems, ["option_missing", "option_ambiguous", "option_disabled", "multiple_values", "not_boolean", "format", "wrong_tool"].map((problem, i) => ({ field: i + 1, problem })));
    const foreign = await agent.refuses("field_value_rejected", "fill_form", { fields: [wrong[0]], submit_selector: { name: "Other" } });
    assert.deepEqual([foreign.problems, await agent.value("document.forms[0].port.value")], [[{ field: 0, problem: "submit_not_owned" }], "old"]);

    const submit = { submit_target: await agent.target("Book") };
    assert.equal((await agent.refuses("failed partial fields_reverted", "fill_form", { fields: [wrong[0], field("Stubborn", "x")], ...submit })).submitted, false);
    await agent.refuses("failed partial form_invalid", "fill_form", { fields: [field("Port", "")], ...submit });
    const unsent = await agent.facts("fill_form", { fields: [field("Port", "Oslo"), field("Date", "2031-12-24"), field("Deck", "Lower")] });
    assert.deepEqual([unsent.filled_count, unsent.submitted, unsent.landing], [3, false, undefined]);
    const sent = await agent.facts("fill_form", { fields: [field("Pets", ["Dog", "Cat"]), field("Bike", true), field("Return", true)], ...submit, expect: { condition: "url_contains", value: "/echo" } });
    assert.deepEqual([sent.submitted, new URL(sent.landing.url).search], [true, "?port=Oslo&date=2031-12-24&deck=b&pets=Dog&pets=Cat&bike=on&way=back"]);
  });

  test("hands credentials over to the user", async () => {
    const secret = ["type=password", "autocomplete='shipping cc-number'", "name=userPIN2", "id=one_time", "name=APIKey", "name=cardnumber"];
    await agent.open(`${recorder("input")}<input aria-label=Name name=shipping>${secret.map((markup, i) => `<input aria-label=S${i} ${markup}>`).join("")}`);
    assert.deepEqual((await agent.facts("inspect")).items.map((item) => item.credential_class), [false, ...secret.map(() => true)]);
    assert.equal((await agent.refuses(handoff, "fill_form", { fields: [field("Name", "Kim"), field("S1", "4111")] })).values_sent, false);
    await agent.refuses(handoff, "type_text", { ...named("S0"), text: "a", user_authorized_credentials: true });
    await agent.facts("click", named("S2"));
    await agent.refuses(handoff, "type_text", { focused: true, text: "a" });
    await agent.refuses(handoff, "press_key", { key: "v", modifiers: ["Control"] });
    await agent.refuses("attention_required partial credential_handoff", "press_key", { ...named("Name"), strokes: ["Tab", "a"] });
    assert.deepEqual(await agent.value("seen"), []);
    await agent.facts("type_text", { ...named("Name"), text: "Kim" });
  });

  test("a dialog blocks the page until it is answered", async () => {
    await agent.open(`<button onclick="answers = [alert('Hi'), confirm('Sure?'), prompt('Name?')]">Ask</button>`);
    await agent.refuses("no_dialog", "dialog", { action: "accept" });
    assert.equal((await agent.facts("click", named("Ask"))).dialog_opened, true);
    for (const [tool, more] of [["read"], ["navigate", { url: agent.site.origin }]]) await agent.refuses("dialog_open", tool, more);
    const { present, dialog_type } = await agent.facts("dialog", { action: "status" });
    assert.deepEqual([present, dialog_type], [true, "alert"]);
    await agent.facts("dialog", { action: "accept" });
    const dismissed = await agent.facts("dialog", { action: "dismiss" });
    assert.deepEqual([dismissed.accepted, dismissed.handled], [false, true]);
    await agent.facts("dialog", { action: "respond", text: "Kim" });
    assert.deepEqual(await agent.value("answers"), [null, false, "Kim"]);
  });

  test("uploads from paths, bytes and screenshots, to inputs and points", async () => {
    await agent.open(`<body style=margin:0><div style=height:100px ondragover="event.preventDefault()" ondrop="take(event.dataTransfer.files)"></div>
      <input type=file multiple aria-label=Many onchange=take(this.files)><input type=file aria-label=One>
      <script>take = (files) => got = Promise.all([...files].map(async (file) => [file.name, file.type, (await file.text()).slice(1, 4)].join()))</script>`);
    const [small, large] = ["note.txt", "large.bin"].map((name) => join(agent.folder, name));
    writeFileSync(small, "Hello");
    writeFileSync(large, Buffer.alloc(2_500_000));
    const { uploaded_count, uploaded_bytes } = await agent.facts("upload", { ...named("Many"), paths: [small, small] });
    assert.deepEqual([uploaded_count, uploaded_bytes, await agent.value("got")], [2, 10, ["note.txt,text/plain,ell", "note.txt,text/plain,ell"]]);
    const { view, image } = await agent.facts("screenshot");
    await agent.facts("upload", { ...named("Many"), source_image: image });
    assert.deepEqual(await agent.value("got"), ["screenshot.png,image/png,PNG"]);
    const files = [{ name: "a.dat", data_base64: btoa("Bytes"), media_type: "text/x-log" }];
    await agent.facts("upload", { view, x: 20, y: 20, files });
    assert.deepEqual(await agent.value("got"), ["a.dat,text/x-log,yte"]);

    await agent.refuses("upload_refused", "upload", { view, x: 20, y: 400, files });
    await agent.refuses("upload_refused", "upload", { ...named("One"), paths: [small, small] });
    for (const paths of [[large, large], ["note.txt"], [agent.folder]]) await agent.refuses("invalid_input", "upload", { ...named("Many"), paths });
    await agent.facts("screenshot");
    await agent.refuses("stale_view", "upload", { ...named("Many"), source_image: image });
  });

  test("a flow passes results on, and reports its worst step", async () => {
    await agent.open("<button onclick='this.after(`Paid`)'>Pay</button>");
    const reference = (step, pointer) => ({ flow_ref: { step, pointer } });
    const pay = [{ tool: "browser_find", arguments: { text: "Pay" }, id: "look" }, { tool: "browser_click", arguments: { target: reference("look", "/facts/matches/0/target") } }];
    const done = await agent.call("flow", { steps: [...pay, { tool: "browser_read" }] });
    assert.deepEqual([done.status, done.effect, done.facts.completed, done.facts.total, done.facts.stopped], ["succeeded", "applied", 3, 3, false]);
    assert.match(done.facts.steps[2].facts.text, /Paid/);
    const broken = [{ tool: "browser_click", arguments: { target: reference("step_2", "/facts/nothing") } }, { tool: "browser_execute", arguments: { script: "throw 1" } }];
    const stopped = await agent.refuses("failed partial invalid_input", "flow", { steps: [...pay, ...broken] });
    assert.deepEqual([stopped.completed, stopped.stopped, stopped.steps.length], [2, true, 3]);
    await agent.refuses("unknown unknown script_exception", "flow", { steps: [...pay, ...broken], on_error: "continue" });
    for (const steps of [[{ tool: "browser_flow" }], [{ tool: "nothing" }], [pay[1], pay[0]], [pay[0], pay[0]]]) await agent.refuses("invalid_input", "flow", { steps });
  });

  test("records a GIF", async () => {
    await agent.open("<body bgcolor=#ff0000><input type=file aria-label=Film>");
    await agent.refuses("no_recording", "record", { action: "save" });
    assert.equal((await agent.facts("record", { action: "start" })).state, "recording");
    await agent.value("document.body.style.background = 'linear-gradient(to right, blue 50%, lime, red)'");
    assert.equal((await agent.facts("record", { action: "stop" })).state, "stopped");
    const [{ mimeType, bytes }] = (await agent.call("record", { action: "save" })).images;
    assert.deepEqual([mimeType, bytes.toString("latin1", 0, 6)], ["image/gif", "GIF89a"]);
    assert.ok(bytes.readUInt16LE(6) <= 1280 && bytes.readUInt16LE(8) <= 720);
    assert.deepEqual(readFileSync((await agent.facts("record", { action: "save", download: true })).path), bytes);
    await agent.facts("record", { action: "save", ...named("Film") });
    assert.equal(await agent.value("document.querySelector('input').files[0].size"), bytes.length);
    // Only Chromium has a decoder to check it with.
    const colours = await agent.value(`if (!("ImageDecoder" in window)) return null;
      const decoder = new ImageDecoder({ type: "image/gif", data: await document.querySelector("input").files[0].bytes() });
      await decoder.tracks.ready; await decoder.completed;
      const pen = new OffscreenCanvas(1280, 720).getContext("2d");
      const at = async (frameIndex) => { const { image } = await decoder.decode({ frameIndex }); pen.drawImage(image, 0, 0); return pen.getImageData(9, image.displayHeight - 2, 1, 1).data.join() };
      return [await at(0), await at(decoder.tracks.selectedTrack.frameCount - 1)];`);
    if (colours) assert.deepEqual(colours, ["255,0,0,255", "0,0,255,255"]);

    assert.equal((await agent.facts("record", { action: "discard" })).state, "idle");
    await agent.facts("record", { action: "start" });
    await agent.open("Next");
    await agent.facts("wait", { condition: "duration", value: "300" });
    assert.equal((await agent.facts("record", { action: "status" })).state, "stopped");
  });
}
