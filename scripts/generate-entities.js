// Writes the table of HTML's named character references to the file that the first argument names.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

import { characterEntities } from "character-entities";
import { characterEntitiesLegacy } from "character-entities-legacy";

/**
 * @param {string} name with its semicolon, if it has one
 * @returns {string}
 */
function tableRow(name) {
  const bytes = Buffer.from(characterEntities[name.replace(";", "")]);
  const escaped = [...bytes].map((byte) => `\\x${byte.toString(16)}`).join("");
  return `{{"${name}"}, {"${escaped}"}},\n`;
}

const path = process.argv[2];
const names = [...Object.keys(characterEntities).map((name) => `${name};`), ...characterEntitiesLegacy];
const table = names.sort().map(tableRow).join("");

// An unchanged file keeps its time, so nothing is compiled again.
if (!existsSync(path) || readFileSync(path, "utf8") !== table) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, table);
}
