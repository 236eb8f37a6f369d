// The Chrome DevTools Protocol, from the npm package `devtools-protocol`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

/**
 * @typedef {object} Type A parameter, a property or a named type.
 * @property {string} [name]
 * @property {string} [id]
 * @property {string} [type]
 * @property {string} [$ref]
 * @property {boolean} [optional]
 * @property {string[]} [enum]
 * @property {Type} [items]
 * @property {Type[]} [properties]
 * @typedef {{ name: string, parameters?: Type[], returns?: Type[] }} Message
 * @typedef {{ domain: string, types?: Type[], commands?: Message[], events?: Message[] }} Domain
 */

const resolve = createRequire(import.meta.url).resolve;
/** @type {{ version: object, domains: Domain[] }[]} */
const parts = ["browser_protocol", "js_protocol"].map((name) =>
  JSON.parse(readFileSync(resolve(`devtools-protocol/json/${name}.json`), "utf8")),
);

export const version = parts[0].version;
export const domains = parts.flatMap((part) => part.domains);

/**
 * Skiff's own domain, so that clients which build their API from the description can call it.
 * @type {Domain}
 */
export const lp = {
  domain: "LP",
  commands: [
    ...["dump", "getMarkdown", "getSemanticTree", "getInteractiveElements", "getNodeDetails", "getStructuredData"],
    ...["detectForms", "getContentSignal", "getPageStatus", "clickNode", "fillNode", "scrollNode", "waitForSelector"],
    ...["handleJavaScriptDialog", "configureLoading", "configureCDP", "version"],
  ].map((name) => ({ name })),
};

/**
 * Follows `$ref`.
 * @param {Type} type
 * @param {string} domain where `type` is written
 * @returns {{ type: Type, domain: string }}
 */
export function definitionOf(type, domain) {
  if (!type.$ref) return { type, domain };
  const [id, home = domain] = type.$ref.split(".").reverse();
  const found = domains.find((each) => each.domain === home)?.types?.find((each) => each.id === id);
  if (!found) throw new Error(`${domain} refers to the unknown type ${type.$ref}`);
  return definitionOf(found, home);
}
