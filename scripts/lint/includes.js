// Includes point one way: docs/architecture.md draws the layers.
import { readFileSync } from "node:fs";

const shared = [["observe"], ["url"], ["base"]];
/** Each list runs from the top down. Layers in one row may not include each other. */
const stacks = [
  [
    ["host/cli"],
    ["host/serve", "host/batch"],
    ["host/agent"],
    ["host/script"],
    ["host/tools"],
    ["host/driver"],
    ["host/browser"],
    ["host/store"],
    ["host/net", "host/cdp"],
    ["host/io"],
    ...shared,
  ],
  [
    ["engine/process"],
    ["engine/devtools"],
    ["engine/page"],
    ["engine/web"],
    ["engine/js"],
    ["engine/runtime"],
    ...shared,
  ],
];

/** @param {string} path from src/ */
function layerOf(path) {
  return stacks.flat(2).find((layer) => path.startsWith(`${layer}/`));
}

/** @param {string} layer @param {string} other */
function isBelow(layer, other) {
  return stacks.some((rows) => {
    const row = rows.findIndex((layers) => layers.includes(layer));
    return row >= 0 && rows.slice(row + 1).some((layers) => layers.includes(other));
  });
}

/** @param {string} source */
export function quotedIncludes(source) {
  return Array.from(source.matchAll(/^#include "([^"]+)"/gm), (match) => match[1]);
}

/**
 * @param {string} file from the checkout's root, under src/
 * @param {string} source
 * @returns {string[]} the problems
 */
export function checkIncludes(file, source = readFileSync(file, "utf8")) {
  const layer = layerOf(file.slice("src/".length));
  if (!layer) return [`${file}: its folder is not a layer of scripts/lint/includes.js`];
  return quotedIncludes(source).flatMap((path) => {
    if (path.includes("../")) return [`${file}: "${path}" should be written from src/`];
    // Generated dictionaries belong to the web layer.
    const other = path.startsWith("idl/") ? "engine/web" : layerOf(path);
    return !other || other === layer || isBelow(layer, other)
      ? []
      : [`${file}: ${layer} may not include "${path}"`];
  });
}
