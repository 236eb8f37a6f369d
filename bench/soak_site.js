// The soak's pages: ordinary ones, which can be checked by their number, and those that run away.
import { listen } from "../scripts/static_server.js";

/** @param {string} source */
const script = (source) => `<body><script>${source}</script>`;

/** @type {Record<string, string>} */
const pages = {
  loop: script("for (;;);"),
  microtasks: script("(function again() { queueMicrotask(again); })()"),
  heap: script("for (const kept = []; ; ) kept.push(new Array(1e5).fill(0.5));"),
  console: script("setInterval(() => { for (let line = 0; line < 200; line++) console.log('noise'.repeat(200)); })"),
  requests: script("for (let count = 0; count < 300; count++) fetch('/runaway/stall?' + count);"),
  popups: script("for (let count = 0; count < 8; count++) open('/frame');"),
  alerts: script("for (;;) alert('Again');"),
  reloads: script("location.reload();"),
};
export const runaways = [...Object.keys(pages), "stall", "cut"];

/** @param {string} id */
const ordinaryPage = (id) => `<!doctype html><title>Part ${id}</title><link rel=stylesheet href=/style.css>
  <h1>Part ${id}</h1><ul></ul><button onclick="this.append(' done')">Order</button><iframe src=/frame></iframe>
  <script src=/page.js?${id}></script>`;

/** @type {Record<string, [string, string]>} */
const resources = {
  "/style.css": ["text/css", "ul { display: flex; flex-wrap: wrap } li:nth-child(odd) { color: red }"],
  "/frame": ["text/html", "<p>Delivery is free"],
  "/stock": ["application/json", JSON.stringify(Array.from({ length: 40 }, (_, index) => `Size ${index}`))],
  "/page.js": [
    "text/javascript",
    `localStorage.last = sessionStorage.last = location.href;
     document.cookie = "seen=" + document.title;
     setInterval(() => {}, 1000);
     fetch("/stock").then((response) => response.json()).then((sizes) => {
       document.querySelector("ul").innerHTML = sizes.map((size) => "<li><a href=#>" + size + "</a>").join("");
     });`,
  ],
};

export const startSite = () =>
  listen((request, response, { pathname }) => {
    const [, folder, name] = pathname.split("/");
    const [type, body] = resources[pathname] ?? ["text/html", folder === "part" ? ordinaryPage(name) : pages[name]];
    response.setHeader("content-type", type);
    if (folder === "part") response.setHeader("set-cookie", `part=${name}; Path=/; HttpOnly`);
    if (name === "cut") response.setHeader("content-length", 999).write("<p>Half", () => response.destroy());
    else if (name !== "stall") response.end(body);
  });
