// Explore once, replay many times: log in to Django's admin, search, turn the page and extract.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startDjango } from "../../applications/django.js";
import { providers, startProvider } from "../../support/providers/mock.js";
import { engines } from "../../support/skiff.js";
import { newUser, pageData } from "./helpers.js";

const django = await startDjango();
after(django.close);
const variables = { LP_USERNAME: django.username, LP_PASSWORD: django.password };
const books = `${django.origin}/admin/library/book/`;
const schema = '{"titles":[".field-title"]}';
const titles = Array.from({ length: 10 }, (_, index) => `Lantern ${index + 11}`);
const returning = (script) => script.replace(/^page\.extract/m, "return $&");

async function assertReplays(user, args, script) {
  const { code, stdout, stderr } = await user.run(args, script);
  assert.equal(code, 0, stderr);
  assert.deepEqual(JSON.parse(stdout), { titles });
}

for (const { engine, skip } of engines) {
  const replays = Number(process.env.SKIFF_TEST_REPLAYS ?? (engine === "light" ? 10 : 2));
  test(`${engine}: a typed flow is saved without its secret, and replays ${replays} times`, { skip }, async () => {
    const user = newUser(variables);
    const lines = [
      `/goto ${books}`,
      `/fill ${django.username} selector=#id_username`,
      `/fill ${django.password} selector=#id_password`,
      "/press Enter",
      "/fill Lantern selector=#searchbar",
      "/click selector='#changelist-search [type=submit]'",
      `/click selector='.paginator a[href*="p=2"]'`,
      `/extract '${schema}'`,
      "/save books",
    ];
    const { stdout, stderr } = await user.type(lines, { args: ["--engine", engine] });
    assert.deepEqual(JSON.parse(stdout || "{}"), { titles }, stderr);
    for (const text of [user.read("books.js"), user.read("state/skiff/history"), stderr]) assert.ok(!text.includes(django.password));
    for (let count = 0; count < replays; count++) await assertReplays(user, ["-", "--engine", engine], returning(user.read("books.js")));
  });
}

/** A model that finds each control in the tree that it is sent, and writes its script from the recording alone. */
function librarian({ messages, tools }) {
  if (!tools.length) return `\`\`\`js\n${returning(/<recording>\n(.*)<\/recording>/s.exec(messages[0].text)[1])}\`\`\``;
  const seen = messages.length > 1 && pageData(messages.at(-1).results.at(-1));
  const node = (line) => ({ backendNodeId: Number(new RegExp(`(\\d+) \\[i\\] ${line}`).exec(seen)[1]) });
  const rounds = [
    () => [["goto", { url: books }], ["tree"]],
    () => [
      ["fill", { ...node("textbox 'Username"), value: "$LP_USERNAME" }],
      ["fill", { ...node("textbox 'Password"), value: "$LP_PASSWORD" }],
      ["click", node("button 'Log in'")],
      ["tree"],
    ],
    () => [["fill", { ...node("textbox 'Search"), value: "Lantern" }], ["click", node("button 'Search'")], ["tree"]],
    () => [["click", node("link '2'")], ["extract", { schema }]],
  ];
  const round = rounds[messages.length >> 1];
  return round ? { calls: round() } : seen;
}

for (const name of Object.keys(providers))
  test(`${name}: --task with --save does the flow, and its script replays`, async (t) => {
    const model = await startProvider(t, name, librarian);
    const user = newUser(variables);
    const { code, stderr } = await user.agent(["--task", "List page 2 of the Lantern books", "--save", "books"], { model });
    assert.equal(code, 0, stderr);
    for (const text of [user.read("books.js"), JSON.stringify(model.requests), stderr]) assert.ok(!text.includes(django.password));
    await assertReplays(user, ["books.js"]);
  });
