// The web's IDL, indexed by name.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "webidl2";

/** A node of webidl2's syntax tree. Its published types are unions too wide to read without a cast each time.
 * @typedef {any} Syntax */
/** @typedef {{syntax: Syntax, file: string}} Definition */

export class Idl {
  /** @type {Map<string, Definition>} */
  definitions = new Map();
  /** @type {Map<string, Definition[]>} */
  partials = new Map();
  /** Interface name to the mixins that it includes. @type {Map<string, string[]>} */
  mixins = new Map();

  constructor() {
    const folder = dirname(fileURLToPath(import.meta.resolve("@webref/idl")));
    for (const file of readdirSync(folder).sort()) {
      if (!file.endsWith(".idl")) continue;
      for (const syntax of parse(readFileSync(join(folder, file), "utf8"))) this.#add({ syntax, file });
    }
  }

  /** @param {Definition} definition */
  #add(definition) {
    const { syntax } = definition;
    if (syntax.type === "includes") this.mixins.getOrInsert(syntax.target, []).push(syntax.includes);
    else if (syntax.partial) this.partials.getOrInsert(syntax.name, []).push(definition);
    else this.definitions.set(syntax.name, definition);
  }

  /** @param {string} name */
  get(name) {
    const definition = this.definitions.get(name);
    if (!definition) throw new Error(`the IDL defines no ${name}`);
    return definition;
  }

  /** A definition and its partials. @param {string} name */
  parts(name) {
    return [this.get(name), ...(this.partials.get(name) ?? [])];
  }

  /** Those of an interface, then those of its mixins. @param {string} name */
  partsWithMixins(name) {
    return [name, ...(this.mixins.get(name) ?? [])].flatMap((part) => this.parts(part));
  }
}

/** @param {Syntax} syntax @param {string} name @returns {Syntax} */
export function extendedAttribute(syntax, name) {
  return syntax.extAttrs?.find((/** @type {Syntax} */ attribute) => attribute.name === name);
}

/** The right-hand side of an extended attribute, as a list. @param {Syntax} syntax @param {string} name @returns {string[]} */
export function extendedValues(syntax, name) {
  const side = extendedAttribute(syntax, name)?.rhs;
  if (!side) return [];
  const values = Array.isArray(side.value) ? side.value.map((/** @type {Syntax} */ item) => item.value) : [side.value ?? "*"];
  return values.map((/** @type {string} */ value) => value.replaceAll('"', ""));
}

/** The GlobalKind of the first of these that says where it is exposed. @param {Syntax[]} candidates */
export function exposure(...candidates) {
  const globals = candidates.map((syntax) => extendedValues(syntax, "Exposed")).find((values) => values.length) ?? ["*"];
  const inWindow = globals.some((name) => ["*", "Window"].includes(name));
  const inWorker = globals.some((name) => ["*", "Worker", "DedicatedWorker"].includes(name));
  if (inWindow) return inWorker ? "js::Everywhere" : "js::InWindow";
  return inWorker ? "js::InWorker" : "0";
}
