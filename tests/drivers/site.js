// The site of the drivers' workflows. Pages are in site/, and most write what happened to them in #result.
//
//   /index.html     a title, a list, links, and buttons that change the address within the document
//   /elements.html  a shadow tree; nested, replaced (#swap) and cross-origin frames
//   /form.html      every kind of control; it posts to /submitted, which shows the fields in #result
//   /pointer.html   click, double click, hover, keys, a covered button, and a button far down
//   /dynamic.html   after #start, content that appears (#late), changes (#status) and goes away (#spinner)
//   /login.html     any user with the password "secret" reaches /account and /account/orders
//   /scripts.html   console output (#log), an uncaught error (#throw), and a call to window.exposed (#call)
//   /dialogs.html   #alert, #confirm, #prompt, #popup, #new-tab, #file (shown in #result) and #download
//   /network.html   an image (#image, its outcome in #image-state), and #load, which fetches /api/ships
//
// support/server.js adds /redirect?to=, /slow?ms=, /stall, /echo, /respond and /protected (Basic, any user).
// /broken drops the connection.
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { PNG } from "pngjs";

import { startServer } from "../support/server.js";

const escaped = (value) => value.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function page(response, title, body) {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
  response.end(`<!doctype html><title>${title}</title><link rel="icon" href="data:,"><h1>${title}</h1>${body}`);
}

const signedIn = (title, body) => (request, response) => {
  const user = /(?:^|; )session=(\w+)/.exec(request.headers.cookie ?? "")?.[1];
  if (!user) return response.writeHead(302, { location: "/login.html" }).end();
  page(response, title, `<p id="user">${user}</p>${body}`);
};

const routes = {
  "/broken": (request) => request.socket.destroy(),
  "/favicon.ico": (request, response) => response.writeHead(204).end(),
  "/submitted": async (request, response) =>
    page(response, "Submitted", `<pre id="result">${escaped([...new URLSearchParams(await text(request))].map((pair) => pair.join("=")).join("\n"))}</pre>`),
  "/session": async (request, response) => {
    const fields = new URLSearchParams(await text(request));
    if (fields.get("password") !== "secret" || !/^\w+$/.test(fields.get("user"))) return page(response, "Refused", "");
    response.writeHead(303, { location: "/account", "set-cookie": `session=${fields.get("user")}; HttpOnly; Path=/; SameSite=Lax` }).end();
  },
  "/account": signedIn("Account", `<a id="orders" href="/account/orders">Orders</a><script>localStorage.theme ??= "dark"</script>`),
  "/account/orders": signedIn("Orders", `<p id="theme"></p><script>theme.textContent = localStorage.theme</script>`),
  "/api/ships": (request, response) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ ships: ["Fram", "Gjøa"], note: request.headers["x-note"] ?? null })),
  "/flag.png": (request, response) => response.writeHead(200, { "content-type": "image/png" }).end(PNG.sync.write(new PNG({ width: 30, height: 20 }))),
  "/report.csv": (request, response) =>
    response.writeHead(200, { "content-type": "text/csv", "content-disposition": 'attachment; filename="report.csv"' }).end("ship,tons\nFram,402\n"),
};

export const startSite = () => startServer({ folder: join(import.meta.dirname, "site"), routes });
