// Joins the bindings lists with the IDL: which members each exposed interface has, and who implements them.
import { dirname, join } from "node:path";
import { parse } from "webidl2";
import { extendedAttribute } from "./idl.js";
import { snakeCase } from "./names.js";

/** @import { Definition, Idl, Syntax } from "./idl.js" */
/** @import { Entry, registry } from "./registry.js" */
/**
 * @typedef {object} Member
 * @property {string} key its name, or words such as "named getter" if it has none
 * @property {Syntax[]} overloads
 * @property {Definition} part where the IDL declares it
 * @property {Entry} entry the call that listed it
 * @property {boolean} isFree whether free functions implement it
 */
/**
 * @typedef {object} Interface
 * @property {string} name
 * @property {Syntax} syntax
 * @property {Entry} entry
 * @property {boolean} hasClass false for namespaces and callback interfaces
 * @property {string} spec the C++ name of its InterfaceSpec
 * @property {Map<string, Member>} members
 */

const handlerTypes = ["EventHandler", "OnErrorEventHandler", "OnBeforeUnloadEventHandler"];
const reflections = ["Reflect", "ReflectURL", "ReflectNonNegative", "ReflectPositive", "ReflectPositiveWithFallback"];

/** @param {Syntax} member */
export const isEventHandler = (member) => member.type === "attribute" && handlerTypes.includes(member.idlType.idlType);
/** @param {Syntax} member */
export const isReflected = (member) => reflections.some((name) => extendedAttribute(member, name));
/** @param {Syntax} member */
export const reflectsElements = (member) => isReflected(member) && (member.idlType.generic || /Element$/.test(member.idlType.idlType));

/** "indexed getter", "named setter" and so on, or "". @param {Syntax} member */
export function specialKind(member) {
  if (!["getter", "setter", "deleter"].includes(member.special)) return "";
  return `${member.arguments[0].idlType.idlType === "unsigned long" ? "indexed" : "named"} ${member.special}`;
}

/** @param {Syntax} member @returns {string} */
function keyOf(member) {
  if (member.name) return member.name;
  if (member.special === "stringifier") return "toString";
  return specialKind(member) || (member.async ? "async_iterable" : member.type);
}

/** What `only` need not list. @param {Syntax} member */
const isImplicit = (member) =>
  member.type === "const" || (member.type === "constructor" ? Boolean(extendedAttribute(member, "HTMLConstructor")) : !member.name);

/** The header that declares what an entry lists, if it has one. @param {Entry} entry @param {boolean} isFree */
export function headersOf(entry, isFree) {
  const own = entry.header ?? (isFree ? undefined : `${snakeCase(entry.name)}.h`);
  return [...(own ? [join(dirname(entry.list), own)] : []), ...(entry.headers ?? [])];
}

/** @param {Interface} target @param {Definition[]} parts @param {Entry} entry @param {boolean} isFree
 * @param {(member: Syntax, part: Definition) => boolean} isWanted */
function addMembers(target, parts, entry, isFree, isWanted) {
  for (const part of parts) {
    for (const syntax of part.syntax.members) {
      const name = keyOf(syntax);
      if (!isWanted(syntax, part) || entry.omit?.includes(name)) continue;
      if (["async_iterable", "setlike", "maplike"].includes(name)) continue;
      const key = syntax.special === "static" ? `static ${name}` : name;
      const known = target.members.get(key);
      if (known?.entry !== entry) target.members.set(key, { key: name, overloads: [syntax], part, entry, isFree });
      else if (!known.overloads.includes(syntax)) known.overloads.push(syntax);
    }
  }
}

/** @param {Definition[]} parts @param {Entry} entry @param {string[]} names */
function checkNames(parts, entry, names) {
  const known = new Set(parts.flatMap((part) => [part.syntax.name, ...part.syntax.members.map(keyOf)]));
  const unknown = names.filter((name) => !known.has(name));
  if (unknown.length) throw new Error(`${entry.list}: ${entry.name} has no member ${unknown.join(", ")}`);
}

/** @param {Idl} idl @param {Entry} entry @returns {Interface} */
function describe(idl, entry) {
  const { name, only, also = [] } = entry;
  const own = idl.get(name);
  const hasClass = own.syntax.type === "interface";
  const spec = hasClass ? `${name}::interface_spec` : `${snakeCase(name)}_spec`;
  const described = { name, syntax: own.syntax, entry, hasClass, spec, members: new Map() };
  const parts = idl.partsWithMixins(name);
  checkNames(parts, entry, [...(only ?? []), ...also]);
  addMembers(described, parts, entry, false, (member, part) => {
    if (own.syntax.type === "callback interface") return member.type === "const";
    if ([...(only ?? []), ...also].some((listed) => listed === keyOf(member) || listed === part.syntax.name)) return true;
    if (only) return part === own && isImplicit(member);
    // HTML keeps obsolete attributes in partials.
    return part === own || (part.syntax.name === name && part.file === own.file && isReflected(member));
  });
  if (entry.moreIdl) {
    const [syntax] = parse(`partial interface ${name} { ${entry.moreIdl} };`);
    addMembers(described, [{ syntax, file: own.file }], entry, false, () => true);
  }
  return described;
}

/** @param {Idl} idl @param {typeof registry} lists @returns {Map<string, Interface>} */
export function buildModel(idl, lists) {
  /** @type {Map<string, Interface>} */
  const model = new Map();
  for (const entry of lists.exposed) {
    if (model.has(entry.name)) throw new Error(`${entry.list}: ${entry.name} is exposed twice`);
    model.set(entry.name, describe(idl, entry));
  }
  for (const { syntax, entry } of model.values()) {
    if (syntax.inheritance && !model.has(syntax.inheritance))
      throw new Error(`${entry.list}: ${entry.name} inherits from ${syntax.inheritance}, which is not exposed`);
  }
  for (const entry of lists.extensions) {
    const { name, members = [] } = entry;
    const parts = [...idl.partsWithMixins(name)];
    if (entry.moreIdl) parts.push({ syntax: parse(`partial interface ${name} { ${entry.moreIdl} };`)[0], file: parts[0].file });
    if (members !== "*") checkNames(parts, entry, members);
    for (const target of model.values()) {
      if (target.name !== name && !idl.mixins.get(target.name)?.includes(name)) continue;
      addMembers(target, parts, entry, true, (member, part) =>
        members === "*" || members.includes(keyOf(member)) || members.includes(part.syntax.name));
    }
  }
  return model;
}
