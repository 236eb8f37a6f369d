// What the REPL records, and how /save writes it.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startProvider } from "../../support/providers/mock.js";
import { engines } from "../../support/skiff.js";
import { startSite } from "../scripts/site.js";
import { newUser, pageData } from "./helpers.js";

// Each deploy has other generated names, and another order.
let deploy = 0;
function app(request, response) {
  const hash = ["1q2w3e", "9z8x7c"][deploy];
  const controls = [
    `<input id=":r${deploy}:" name=port class=css-${hash}>`,
    `<button id=ember${deploy} data-testid=book onclick="done.push('book')">Book</button>`,
    `<button class="Icon_x__${hash}" aria-label="Add bike" onclick="done.push('bike')">+</button>`,
    `<button class="css-${hash} pay" onclick="done.push('pay'); this.remove()">Pay</button>`,
  ];
  response.writeHead(200, { "content-type": "text/html" });
  response.end(`<script>done = []</script>${(deploy ? controls.reverse() : controls).join("")}`);
}

const site = await startSite({ "/app": app });
const variables = { LP_SITE: site.origin, LP_FERRY_PIN: "471", LP_PORT: "Oban", LP_ROUTE: "Oban-Mull" };
const start = 'const page = new Page();\nawait page.goto("$LP_SITE/");\n';

test("calls are written in their shortest form, scrubbed, and they replay", async () => {
  const user = newUser(variables);
  const { stderr } = await user.type([
    `/markdown url=${site.url("/second")}`,
    `/goto ${site.url("/")}`,
    "/waitForSelector #pin",
    "/fill $LP_FERRY_PIN selector=#pin",
    `/fill 'Oban-Mull, "Oban", Obanite' selector=#port`,
    "/setChecked selector=#bike checked=true",
    "/click selector=[",
    "/screenshot",
    "/tree",
    "# not recorded",
    "/press Tab",
    "/evaluate '''1 +", "1'''",
    "/evaluate '''`a` +", "1'''",
    `/extract '{"all fares":[".fare"]}'`,
    `/extract '{"h":"h1"}' save=top`,
    "/save ferry ignored words",
  ]);
  const script = user.read("ferry.js");
  assert.equal(script.slice(0, script.indexOf("var extracted")), `const page = new Page();
await page.goto("$LP_SITE/second");
await page.goto({ url: "$LP_SITE/", waitUntil: "domcontentloaded" });
page.waitForSelector("#pin");
page.fill({ selector: "#pin", value: "$LP_FERRY_PIN" });
page.fill({ selector: "#port", value: "$LP_ROUTE, \\"$LP_PORT\\", Obanite" });
page.setChecked({ selector: "#bike" });
page.press({ key: "Tab" });
page.evaluate(\`1 +
1\`);
page.evaluate("\`a\` +\\n1");
page.extract({ "all fares": [".fare"] });
`);
  assert.match(stderr, /Saved 14 line\(s\) to ferry\.js\n$/);
  const replay = await user.run(["-"], `${script}return page.evaluate("[pin.value * 2, port.value, bike.checked, lp.top]")`);
  assert.deepEqual(JSON.parse(replay.stdout), [942, 'Oban-Mull, "Oban", Obanite', true, { h: "Ferry" }]);
});

test("later saves append to the same file, and refuse another", async () => {
  const user = newUser(variables);
  const { stderr } = await user.type(["/goto $LP_SITE/", "/save", "/save", "/press Tab", "/save other", "/save"]);
  const name = readdirSync(user.home).find((each) => each.endsWith(".js"));
  assert.match(name, /^session-[0-9a-f]+\.js$/);
  assert.equal(user.read(name), `${start}page.press({ key: "Tab" });\n`);
  assert.match(stderr, /Saved 2 line.*nothing has been recorded.*This session saves to session-.*Saved 1 line/s);
});

test("an existing file is asked about, and a failed save keeps the recording", async () => {
  for (const [answer, expected] of [["append", `// old\n${start}`], ["2", start], ["update", "// old"]]) {
    const user = newUser(variables);
    writeFileSync(join(user.home, "my trip.js"), "// old");
    const { stderr } = await user.type(["/goto $LP_SITE/", "/save 'my trip.js/inside'", "/save 'my trip'", answer]);
    assert.match(stderr, /cannot make the folder.*my trip\.js exists: 1\) append, 2\) replace/s);
    assert.equal(user.read("my trip.js"), expected);
  }
});

test("a recording that begins on an open page opens it first, and each tab is a Page", async () => {
  const user = newUser(variables);
  await user.type(["/goto $LP_SITE/", "/clear", "/hover selector=#tip", "/tabs open url=$LP_SITE/second", "/press a", "/tabs close", "/save tabs"]);
  assert.equal(user.read("tabs.js"), `const page = new Page();
const page2 = new Page();
await page.goto("$LP_SITE/");
page.hover({ selector: "#tip" });
await page2.goto("$LP_SITE/second");
page2.press({ key: "a" });
page2.close();
`);
});

test("with a model, a later save updates the file, and saving stays out of the history", async (t) => {
  const model = await startProvider(t, "anthropic", ["```\nreturn 1;\n```", "return 2;", "Ok"]);
  const user = newUser(variables);
  await user.type(["/effort none", "/goto $LP_SITE/", "/save trip only the title", "/press Tab", "/save", "Hello"], { model });
  const [first, second, chat] = model.requests;
  assert.deepEqual([user.read("trip.js"), first.effort], ["return 2;\n", "disabled"]);
  assert.match(first.messages[0].text, /only the title$/);
  assert.match(second.messages[0].text, /<script>\nreturn 1;\n<\/script>\n\n<recording>\n.*page\.press/s);
  assert.doesNotMatch(JSON.stringify(chat.messages), /<recording>/);
});

for (const { engine, skip } of engines)
  test(`${engine}: node ids become selectors that survive a redeploy`, { skip }, async (t) => {
    deploy = 0;
    const model = await startProvider(t, "llama_cpp", ({ messages, tools }) => {
      if (!tools.length) return /<recording>\n(.*)<\/recording>/s.exec(messages[0].text)[1];
      if (messages.length === 1) return { calls: [["tree", { url: "$LP_SITE/app" }]] };
      if (messages.length > 3) return "Done";
      const [field, ...buttons] = [...pageData(messages[2].results[0]).matchAll(/(\d+) \[i\]/g)].map((match) => Number(match[1]));
      return { calls: [["fill", { backendNodeId: field, value: "Iona" }], ...buttons.map((backendNodeId) => ["click", { backendNodeId }])] };
    });
    const user = newUser(variables);
    await user.type(["Book it", "/save app"], { model, args: ["--engine", engine] });
    const selectors = [...user.read("app.js").matchAll(/selector: (".*?[^\\]")/g)].map((match) => JSON.parse(match[1]));
    assert.deepEqual(selectors, ["input[name=port]", "[data-testid=book]", 'button[aria-label="Add bike"]', "button.pay"]);
    deploy = 1;
    const replay = await user.run(["-"], `${user.read("app.js")}return page.evaluate("done + document.querySelector('input').value")`);
    assert.equal(replay.stdout, "book,bike,payIona\n", replay.stderr);
  });
