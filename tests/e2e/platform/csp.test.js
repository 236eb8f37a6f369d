import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";

const server = await startServer();
after(() => server.close());
const header = "Content-Security-Policy: default-src 'none'; report-uri /respond?report";
const body = "<input><script>document.title = 'ran'</script>";
const url = server.url(`/respond?${new URLSearchParams({ type: "text/html", header, body })}`);

for (const { engine, skip } of engines) {
  test(`${engine}: tools work under a policy that stops the page's own script`, { skip }, async (t) => {
    const browser = await startMcp({ engine });
    t.after(() => browser.close());
    const reported = () => server.requests.filter((request) => request.url === "/respond?report").length;
    const before = reported();
    await browser.text("goto", { url });
    await browser.text("fill", { selector: "input", value: "typed" });
    assert.equal(await browser.text("evaluate", { script: "document.title + document.querySelector('input').value" }), "typed");
    await browser.text("waitForScript", { script: "document.querySelector('input').value" });
    while (reported() === before) await browser.text("getUrl");
  });
}
