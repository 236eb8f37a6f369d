import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { startMcp } from "../../support/mcp.js";
import { startServer } from "../../support/server.js";
import { engines } from "../../support/skiff.js";

const server = await startServer({
  routes: {
    "/": `<script src=/resources/origins.js></script><title>Shop</title><p id=token></p>
      <button onclick="popup = window.open(CROSS_SITE_ORIGIN + '/login', 'login')">Sign in</button>
      <a target=_blank href=/login>Plain</a>
      <form method=post action=/echo target=report><input name=fare value=12><input type=submit></form>
      <script>onmessage = ({ data, source }) => (token.textContent = data + " " + (source === popup))</script>`,
    "/login": `<title>Login</title><button onclick="opener.postMessage('granted', '*'); window.close()">Allow</button>`,
    "/store": `<script>localStorage.n = Number(localStorage.n ?? 0) + 1; parent.postMessage(localStorage.n, "*")</script>`,
  },
});
after(() => server.close());

for (const { engine, skip } of engines)
  describe(engine, { skip }, () => {
    async function start(t) {
      const browser = await startMcp({ engine });
      t.after(browser.close);
      await browser.text("goto", { url: server.url("/") });
      return { ...browser, run: (script) => browser.text("evaluate", { script }) };
    }

    test("another site's popup signs the user in, tells its opener and closes", async (t) => {
      const { text, run } = await start(t);
      assert.match(await text("click", { selector: "button" }), /Opened a new window.*title: Login/);
      assert.equal(await run("try { opener.document } catch (error) { name + ' ' + error.name }"), "login SecurityError");
      assert.match(await text("click", { selector: "button" }), /The window closed.*title: Shop/);
      await text("waitForScript", { script: "token.textContent && popup.closed" });
      assert.match(await run("token.textContent"), /^granted /);
    });

    test("a blank popup has its opener's origin and a copy of its session storage, and is found by name", async (t) => {
      const { run } = await start(t);
      const seen = await run(`sessionStorage.port = "Oban";
        const blank = open("", "notes");
        blank.document.body.textContent = blank.sessionStorage.port;
        blank.sessionStorage.port = "Mull";
        const facts = [blank.document.body.textContent, sessionStorage.port, blank.opener === window, open("", "notes") === blank];
        blank.close();
        return [...facts, blank.closed, open("/login", "", "noopener")]`);
      assert.deepEqual(JSON.parse(seen), ["Oban", "Oban", true, true, true, null]);
    });

    test("a link to _blank has no opener, a form posts to a new window, and that outlives its opener", async (t) => {
      const { text, run } = await start(t);
      await text("click", { selector: "a" });
      assert.equal(await run("String(opener)"), "null");
      await text("tabs", { action: "close" });
      await text("click", { selector: "[type=submit]" });
      assert.match(await run("opener.document.title + document.body.textContent"), /^Shop.*fare=12/);
      await text("tabs", { action: "close", id: 1 });
      await text("waitForScript", { script: "!opener || opener.closed" });
      assert.match(await text("markdown", { url: server.url("/login") }), /Allow/);
    });

    test("a frame of another site has storage of its own", async (t) => {
      const { text, run } = await start(t);
      await text("goto", { url: `${server.crossSiteOrigin}/store` });
      await text("goto", { url: server.url("/") });
      const count = await run(`document.body.append(Object.assign(document.createElement("iframe"), { src: CROSS_SITE_ORIGIN + "/store" }));
        return new Promise((resolve) => (onmessage = ({ data }) => resolve(data)))`);
      assert.equal(count, "1");
    });
  });
