// `./dev clients`: writes the clients' tool methods, from the declarations that `skiff mcp` lists.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { root, skiffPath } from "../project.js";
import { toMethod } from "./methods.js";
import { nodeSource } from "./node.js";
import { pythonSource } from "./python.js";

/** Each generated file's text, by its path. */
export function generateClients() {
  const input = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  const methods = JSON.parse(execFileSync(skiffPath, ["mcp"], { input, encoding: "utf8" })).result.tools.map(toMethod);
  return {
    "clients/node/tools.js": nodeSource(methods),
    "clients/python/skiff/_tools.py": pythonSource(methods, false),
    "clients/python/skiff/_async_tools.py": pythonSource(methods, true),
  };
}

if (import.meta.main)
  for (const [path, source] of Object.entries(generateClients())) writeFileSync(join(root, path), source);
