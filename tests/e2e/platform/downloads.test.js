import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";
import { eventually, scratchFolder } from "../cli/helpers.js";

const page = `<title>Stays</title>
<a id=named download=fares.txt href="/respond?body=12">Named</a>
<a id=data download=note.txt href="data:text/plain,ahoy">Data</a>
<button id=made onclick="const link = Object.assign(document.createElement('a'), { download: 'a/b.csv' });
  link.href = self.URL.createObjectURL(new Blob(['x,y'])); link.click(); self.URL.revokeObjectURL(link.href)">Export</button>`;
const server = await startServer({ routes: { "/": page } });
after(() => server.close());

for (const { engine, skip } of engines) {
  const folder = scratchFolder();
  test(`${engine}: a link's download attribute saves a URL, data or a blob, and the page stays`, { skip }, async (t) => {
    const browser = await startMcp({ engine, args: ["--download-dir", folder] });
    t.after(browser.close);
    await browser.text("goto", { url: server.url("/") });
    for (const selector of ["#named", "#data", "#made"]) assert.match(await browser.text("click", { selector }), /title: Stays/);
    const saved = () => readdirSync(folder).filter((name) => !name.startsWith("."));
    await eventually(async () => (await browser.text("downloads")) && saved().length === 3, "three files");
    const contents = saved().map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    assert.deepEqual(contents, [["a_b.csv", "x,y"], ["fares.txt", "12"], ["note.txt", "ahoy"]]);
  });
}
