// Libraries and applications as their makers ship them, driven as a user would, on both engines.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { startMcp } from "../support/mcp.js";
import { startServer } from "../support/server.js";
import { engines } from "../support/skiff.js";

const html = (body) => `<!doctype html><meta charset=utf-8>${body}`;
const turbo = `<script type=module src=/node_modules/@hotwired/turbo/dist/turbo.es2017-esm.js></script>`;
const litImports = {
  lit: "/node_modules/lit/index.js",
  "@lit/reactive-element": "/node_modules/@lit/reactive-element/reactive-element.js",
  "lit-html": "/node_modules/lit-html/lit-html.js",
  "lit-html/": "/node_modules/lit-html/",
  "lit-element/": "/node_modules/lit-element/",
};
const api = { openapi: "3.0.0", info: { title: "Ferry", version: "1" }, paths: { "/fare": { get: { responses: { 200: { description: "A fare" } } } } } };

const flows = {
  Lit: {
    page: `<script type=importmap>${JSON.stringify({ imports: litImports })}</script><x-seats></x-seats>
      <script type=module>
        import { LitElement, css, html } from "lit";
        customElements.define("x-seats", class extends LitElement {
          static styles = css\`s { display: none }\`;
          static properties = { count: {} };
          render() { return html\`<button @click=\${() => (this.count = (this.count ?? 0) + 1)}>Add</button><p>\${this.count}<s>hidden</s> seats</p>\`; }
        });
      </script>`,
    clicks: ["x-seats >>> button", "x-seats >>> button"],
    shows: "2 seats",
  },
  htmx: {
    page: `<script src=/node_modules/htmx.org/dist/htmx.js></script><button hx-get=/fare hx-target=p>Ask</button><p></p>`,
    clicks: ["button"],
    shows: "four pounds",
  },
  Turbo: {
    page: `${turbo}<script>window.first = "the first window"</script><a href=/second>Next</a>`,
    clicks: ["a"],
    shows: "Second page in the first window",
  },
  "Bootstrap's modal": {
    page: `<link rel=stylesheet href=/node_modules/bootstrap/dist/css/bootstrap.css><script src=/node_modules/bootstrap/dist/js/bootstrap.bundle.js></script>
      <button id=open data-bs-toggle=modal data-bs-target=.modal>Open</button><p></p>
      <div class="modal fade" tabindex=-1><div class=modal-dialog><div class=modal-content><button id=close data-bs-dismiss=modal>Close</button></div></div></div>
      <script>addEventListener("hidden.bs.modal", () => (document.querySelector("p").textContent = "It has closed"))</script>`,
    // Its button does nothing until it has faded in, which only the light engine's actions wait for.
    clicks: ["#open", { chromium: "document.activeElement.matches('.modal')" }, "#close", { chromium: "document.querySelector('p').textContent" }],
    shows: "It has closed",
  },
  "Swagger UI": {
    page: `<link rel=stylesheet href=/node_modules/swagger-ui-dist/swagger-ui.css><div id=ui></div>
      <script src=/node_modules/swagger-ui-dist/swagger-ui-bundle.js></script>
      <script>SwaggerUIBundle({ dom_id: "#ui", validatorUrl: null, spec: ${JSON.stringify(api)} })</script>`,
    clicks: [".opblock-summary-control", ".try-out__btn", ".execute"],
    shows: "four pounds",
  },
};

const routes = {
  "/fare": "four pounds",
  "/second": html(`${turbo}<body><h1>Second page</h1><script>document.querySelector("h1").append(" in ", window.first)</script>`),
  ...Object.fromEntries(Object.values(flows).map(({ page }, index) => [`/flow${index}`, html(page)])),
};

for (const { engine, skip } of engines) {
  describe(engine, { skip }, () => {
    let server, browser;
    before(async () => ([server, browser] = await Promise.all([startServer({ routes }), startMcp({ engine })])));
    after(() => Promise.all([browser.close(), server.close()]));

    for (const [index, [name, { clicks, shows }]] of Object.entries(flows).entries()) {
      test(name, async () => {
        await browser.text("goto", { url: server.url(`/flow${index}`), waitUntil: "networkidle", timeout: 30_000 });
        for (const step of clicks) {
          if (typeof step === "string") await browser.text("click", { selector: step });
          else if (step[engine]) await browser.text("waitForScript", { script: step[engine] });
        }
        await browser.text("waitForState", { state: "networkidle" });
        const markdown = await browser.text("markdown");
        assert.ok(markdown.includes(shows), markdown);
        assert.equal(JSON.parse(await browser.text("pageStatus")).jsErrors, 0);
      });
    }
  });
}
