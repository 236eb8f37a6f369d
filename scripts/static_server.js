// A file server on loopback, for the demo, the tests and the benchmarks.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

/**
 * @typedef {import("node:http").IncomingMessage} Request
 * @typedef {import("node:http").ServerResponse} Response
 * @typedef {(request: Request, response: Response, url: URL) => unknown} Handler
 */

/** No charset is named, so that pages decide their own encoding. @type {Record<string, string>} */
export const contentTypes = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".xhtml": "application/xhtml+xml",
  ".xml": "application/xml",
};

/**
 * Serves each folder under its URL prefix, which starts and ends with a slash. The first prefix that fits wins.
 * @param {Record<string, string>} folders
 * @returns {Handler}
 */
export function files(folders) {
  return async (request, response, url) => {
    const path = normalize(decodeURIComponent(url.pathname)).replace(/\/$/, "/index.html");
    const prefix = Object.keys(folders).find((each) => path.startsWith(each));
    const body =
      prefix && (await readFile(join(folders[prefix], path.slice(prefix.length))).catch(() => null));
    if (!body) return response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    const type = contentTypes[extname(path)] ?? "application/octet-stream";
    return response.writeHead(200, { "content-type": type, "content-length": body.length }).end(body);
  };
}

/**
 * Listens on a free port.
 * @param {Handler} handler
 * @returns {Promise<{origin: string, port: number, close: () => void}>}
 */
export async function listen(handler) {
  const server = createServer({ noDelay: true }, async (request, response) => {
    try {
      await handler(request, response, new URL(request.url ?? "/", `http://${request.headers.host}`));
    } catch (error) {
      if (!response.headersSent) response.writeHead(500, { "content-type": "text/plain" });
      response.end(String(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, port, close: () => server.close().closeAllConnections() };
}
