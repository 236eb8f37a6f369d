// Libraries that need no build, straight from package.json.
import { startServer } from "../support/server.js";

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

const routes = {
  "/fare": "four pounds",
  "/second": html(`${turbo}<body><h1>Second page</h1><script>document.querySelector("h1").append(" in ", window.first)</script>`),
};
const serving = (page) => () => startServer({ routes: { ...routes, "/": html(page) } });

export const libraries = [
  {
    name: "Lit",
    start: serving(`<script type=importmap>${JSON.stringify({ imports: litImports })}</script><x-seats></x-seats>
      <script type=module>
        import { LitElement, css, html } from "lit";
        customElements.define("x-seats", class extends LitElement {
          static styles = css\`s { display: none }\`;
          static properties = { count: {} };
          render() { return html\`<button @click=\${() => (this.count = (this.count ?? 0) + 1)}>Add</button><p>\${this.count}<s>hidden</s> seats</p>\`; }
        });
      </script>`),
    async flow(user) {
      await user.click("x-seats >>> button");
      await user.click("x-seats >>> button");
      await user.reads("body", "2 seats");
    },
  },
  {
    name: "htmx",
    start: serving(`<script src=/node_modules/htmx.org/dist/htmx.js></script><button hx-get=/fare hx-target=p>Ask</button><p></p>`),
    async flow(user) {
      await user.click("button");
      await user.reads("body", "four pounds");
    },
  },
  {
    name: "Turbo",
    start: serving(`${turbo}<script>window.first = "the first window"</script><a href=/second>Next</a>`),
    async flow(user) {
      await user.click("a");
      await user.reads("body", "Second page in the first window");
    },
  },
  {
    name: "Bootstrap",
    start: serving(`<link rel=stylesheet href=/node_modules/bootstrap/dist/css/bootstrap.css><script src=/node_modules/bootstrap/dist/js/bootstrap.bundle.js></script>
      <button id=open data-bs-toggle=modal data-bs-target=.modal>Open</button><p></p>
      <div class="modal fade" tabindex=-1><div class=modal-dialog><div class=modal-content><button id=close data-bs-dismiss=modal>Close</button></div></div></div>
      <script>addEventListener("hidden.bs.modal", () => (document.querySelector("p").textContent = "It has closed"))</script>`),
    async flow(user) {
      await user.click("#open");
      // The button does nothing until the dialog has faded in.
      await user.until("document.activeElement.matches('.modal')");
      await user.click("#close");
      await user.reads("body", "It has closed");
    },
  },
  {
    name: "Swagger UI",
    start: serving(`<link rel=stylesheet href=/node_modules/swagger-ui-dist/swagger-ui.css><div id=ui></div>
      <script src=/node_modules/swagger-ui-dist/swagger-ui-bundle.js></script>
      <script>SwaggerUIBundle({ dom_id: "#ui", validatorUrl: null, spec: ${JSON.stringify(api)} })</script>`),
    async flow(user) {
      await user.reads(".info", "Ferry");
      for (const button of [".opblock-summary-control", ".try-out__btn", ".execute"]) await user.click(button);
      await user.reads(".live-responses-table .highlight-code", "four pounds");
    },
  },
];
