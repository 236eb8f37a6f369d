// The loopback server that end-to-end tests and test pages talk to. docs/development.md lists its routes.
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { root } from "../../scripts/project.js";
import { files, listen } from "../../scripts/static_server.js";

/** Writes the head that the query asks for: `status`, `type`, and any number of `header=Name: value`. */
function writeHead(response, query, { status = 200, type = "text/plain" } = {}) {
  response.setHeader("content-type", query.get("type") ?? type);
  for (const header of query.getAll("header")) {
    const colon = header.indexOf(":");
    response.appendHeader(header.slice(0, colon), header.slice(colon + 1).trim());
  }
  return response.writeHead(Number(query.get("status") ?? status));
}

const standardRoutes = {
  "/respond": (request, response, url) =>
    writeHead(response, url.searchParams).end(url.searchParams.get("body") ?? ""),

  "/echo": async (request, response, url) => {
    const { method, headers } = request;
    const body = (await buffer(request)).toString();
    writeHead(response, url.searchParams, { type: "application/json" });
    response.end(JSON.stringify({ method, url: request.url, headers, body }));
  },

  "/redirect": (request, response, url) => {
    response.setHeader("location", url.searchParams.get("to") ?? request.url);
    writeHead(response, url.searchParams, { status: 302 }).end();
  },

  "/slow": async (request, response, { searchParams: query }) => {
    const pause = () => sleep(Number(query.get("ms") ?? 100), null, { ref: false });
    await pause();
    writeHead(response, query);
    for (const chunk of query.getAll("chunk")) {
      response.write(chunk);
      await pause();
    }
    response.end(query.get("body") ?? "");
  },

  "/protected": ({ headers: { authorization } }, response) =>
    response.writeHead(authorization ? 200 : 401, { "www-authenticate": 'Basic realm="test"' }).end(authorization),

  "/stall": () => {},

  "/truncated": (request, response) => {
    response.writeHead(200, { "content-type": "text/html", "content-length": 1000 });
    response.write("<p>The start", () => response.destroy());
  },
};

/**
 * Serves `folder`, and `routes` by path: a string is an HTML page, a function is a handler of
 * `(request, response, url)`. `requests` lists what arrived.
 */
export async function startServer({ folder = join(root, "tests/web"), routes = {} } = {}) {
  const serveFile = files({
    "/resources/": join(import.meta.dirname, "resources"),
    "/node_modules/": join(root, "node_modules"),
    "/shop/": join(root, "examples/shop"),
    "/pages/": join(root, "tests/pages"),
    "/": folder,
  });
  const requests = [];

  function handle(request, response, url) {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    if (url.pathname === "/resources/origins.js") {
      const script = `var OTHER_ORIGIN = "${origins.otherOrigin}", CROSS_SITE_ORIGIN = "${origins.crossSiteOrigin}";`;
      return response.writeHead(200, { "content-type": "text/javascript" }).end(script);
    }
    const route = routes[url.pathname] ?? standardRoutes[url.pathname] ?? serveFile;
    if (typeof route === "function") return route(request, response, url);
    return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(route);
  }

  const [first, second] = await Promise.all([listen(handle), listen(handle)]);
  const origins = {
    origin: first.origin,
    otherOrigin: second.origin,
    crossSiteOrigin: `http://localhost:${second.port}`,
  };
  return {
    ...origins,
    requests,
    url: (path) => first.origin + path,
    close() {
      first.close();
      second.close();
    },
  };
}
