// `generate.js FILE` writes the header from which src/host/cdp/schema.cpp knows the protocol.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { definitionOf, domains, lp, version } from "./description.js";

/** Some types hold themselves. */
const maxDepth = 5;

/**
 * @param {import("./description.js").Type} written
 * @param {string} home
 * @returns {unknown}
 */
function shapeOf(written, home, depth = 0) {
  const { type, domain } = definitionOf(written, home);
  if (type.items) return [shapeOf(type.items, domain, depth + 1)];
  if (!type.properties || depth > maxDepth) return type.type === "binary" ? "string" : type.type;
  return Object.fromEntries(
    type.properties.map((each) => [each.name + (each.optional ? "?" : ""), shapeOf(each, domain, depth + 1)]),
  );
}

const shapes = domains.flatMap(({ domain, commands = [] }) =>
  commands
    .filter(({ parameters }) => parameters)
    .map(({ name, parameters }) => `${domain}.${name} ${JSON.stringify(shapeOf({ properties: parameters }, domain))}`),
);
const description = JSON.stringify({ version, domains: [...domains, lp] }, (key, value) =>
  key === "description" ? undefined : value,
);

/** With its length given, the compiler need not count it. @param {string} name @param {string} text */
const constant = (name, text) =>
  `inline constexpr std::string_view ${name}{R"json(${text})json", ${Buffer.byteLength(text)}};\n`;

const header = `#pragma once
#include <string_view>
namespace skiff::protocol {
${constant("parameter_shapes", `\n${shapes.join("\n")}\n`)}${constant("description", description)}}
`;

const file = process.argv[2];
mkdirSync(dirname(file), { recursive: true });
if (!existsSync(file) || readFileSync(file, "utf8") !== header) writeFileSync(file, header);
