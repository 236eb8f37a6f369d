// The benchmark's pages, served from memory by a thread of its own so that the client never waits on it.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { isMainThread, parentPort, Worker } from "node:worker_threads";

import { root } from "../scripts/project.js";
import { contentTypes, listen } from "../scripts/static_server.js";

const aisles = ["Deck", "Safety", "Galley", "Rigging", "Paint"];

/** The same on every run. @param {number} id */
export const productOf = (id) => ({
  name: `${aisles[id % aisles.length]} part ${id}`,
  price: ((id * 731) % 20000) / 100 + 1,
  details: Array.from({ length: 12 }, (_, i) => [`Property ${i + 1}`, `${(id * (i + 3)) % 97} units`]),
  reviews: Array.from({ length: 20 }, (_, i) => `Review ${i + 1} of part ${id}: it has held up well through a season of rough water.`),
  related: Array.from({ length: 16 }, (_, i) => (id * 7 + i * 13) % 1000),
});

/** @type {Record<string, string>} */
const libraries = {
  "/react.js": "react/umd/react.production.min.js",
  "/react-dom.js": "react-dom/umd/react-dom.production.min.js",
  "/swagger-ui.js": "swagger-ui-dist/swagger-ui-bundle.js",
};

/** @param {string} path @returns {string | Buffer} */
function contentOf(path) {
  const [, id] = /^\/api\/(\d+)\.json$/.exec(path) ?? [];
  if (id) return JSON.stringify(productOf(Number(id)));
  if (path in libraries) return readFileSync(join(root, "node_modules", libraries[path]));
  return readFileSync(path.startsWith("/shop/") ? join(root, "examples", path) : join(import.meta.dirname, "site", path));
}

export async function startSite() {
  const worker = new Worker(import.meta.filename);
  const [origin] = await once(worker, "message");
  return { origin: /** @type {string} */ (origin), close: () => worker.terminate() };
}

if (!isMainThread) {
  /** @type {Map<string, Buffer>} */
  const bodies = new Map();
  const { origin } = await listen((request, response, { pathname }) => {
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    const body = bodies.get(pathname) ?? Buffer.from(contentOf(pathname));
    bodies.set(pathname, body);
    return response.writeHead(200, { "content-type": `${contentTypes[extname(pathname)]}; charset=utf-8`, "content-length": body.length }).end(body);
  });
  parentPort?.postMessage(origin);
}
