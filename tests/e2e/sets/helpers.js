import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { sharedFolder } from "../../../scripts/project.js";
import { startServer } from "../../support/server.js";

/** A server with `serve(markupOrHandler)`, which gives the URL of a new page. */
export async function startSite() {
  const routes = {};
  const server = await startServer({ routes });
  let pages = 0;
  function serve(page, path = `/p${++pages}`) {
    routes[path] = typeof page === "string" ? `<!doctype html>${page}` : page;
    return server.url(path);
  }
  /** The same page, under the host name localhost. */
  const elsewhere = (url) => url.replace(server.origin, server.crossSiteOrigin);
  return { ...server, serve, elsewhere };
}

/** Compares tools/list with the published names and argument types. */
export async function assertDeclares(context, mcp, set) {
  const file = join(sharedFolder, "spec/toolsets.json");
  if (!existsSync(file)) return context.skip("../shared is absent");
  const describe = ({ inputSchema: { properties, required = [] } }) => ({
    args: Object.fromEntries(
      Object.entries(properties).map(([name, { type, enum: choices }]) => [name, { type, required: required.includes(name), ...(choices && { enum: choices }) }]),
    ),
  });
  const { tools } = await mcp.client.listTools();
  assert.deepEqual(Object.fromEntries(tools.map((tool) => [tool.name, describe(tool)])), JSON.parse(readFileSync(file, "utf8"))[set]);
}
