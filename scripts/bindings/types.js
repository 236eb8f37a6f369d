// IDL types as C++ types, and as the converters of engine/js/converters.h.
import { headersOf } from "./model.js";
import { quote, snakeCase } from "./names.js";

/** @import { Idl, Syntax } from "./idl.js" */
/** @import { Interface } from "./model.js" */
/** @import { ScriptEntry } from "./registry.js" */
/**
 * @typedef {object} Type
 * @property {string} converter
 * @property {string} cpp
 * @property {string} [kind] "interface", "enum", "dictionary", "union", "plain" (has C++ literals) or "buffer"
 * @property {boolean} [canBeEmpty] needs no std::optional
 * @property {string[]} alternatives for telling overloads apart
 * @property {string[]} [tests] of a buffer
 */

/** @type {Record<string, string>} */
const integers = {
  byte: "int8_t", octet: "uint8_t", short: "int16_t", "unsigned short": "uint16_t", long: "int32_t",
  "unsigned long": "uint32_t", "long long": "int64_t", "unsigned long long": "uint64_t",
};
/** @type {Record<string, string>} */
const strings = { DOMString: "Any", CSSOMString: "Any", USVString: "Scalars", ByteString: "Bytes" };
const buffers = /^((Shared)?ArrayBuffer|ArrayBufferView|DataView|(Big)?(Int|Uint|Float)\d+(Clamped)?Array)$/;

/** @param {string} name @param {string} cpp @param {Partial<Type>} [more] @returns {Type} */
function simple(name, cpp, more = {}) {
  const converter = `js::idl::${name}`;
  return { converter, cpp, alternatives: [`${converter}::alternative`], ...more };
}

/** @param {string[]} tests */
const buffer = (tests) =>
  simple(`Buffer<${tests.map((test) => `&v8::Value::Is${test}`).join(", ")}>`, "js::BufferSource", { kind: "buffer", tests });

/** @param {Type} type */
export const optionalCpp = (type) => (type.canBeEmpty ? type.cpp : `std::optional<${type.cpp}>`);

/** @param {Type | undefined} type @returns {Type} */
function nullable(type) {
  if (!type) return simple("OnlyNull", "std::nullptr_t", { canBeEmpty: true });
  return {
    converter: `js::idl::Nullable<${type.converter}>`,
    cpp: optionalCpp(type),
    canBeEmpty: true,
    alternatives: [...type.alternatives, "js::idl::OnlyNull::alternative"],
  };
}

/** Resolves types for one generated file, and notes what that file must declare. */
export class TypeResolver {
  /** @type {Set<string>} */
  classHeaders = new Set();
  /** @type {Set<string>} */
  classes = new Set();
  /** @type {Set<string>} */
  dictionaries = new Set();

  /** @param {Idl} idl @param {Map<string, Interface>} model @param {ScriptEntry[]} scripts */
  constructor(idl, model, scripts) {
    this.idl = idl;
    this.model = model;
    this.scripts = scripts;
  }

  get dictionaryHeaders() {
    return [...this.dictionaries].map((name) => `idl/${snakeCase(name)}.h`);
  }

  /** Undefined if the type is an interface that is not exposed.
   * @param {Syntax} type @param {Syntax[]} [outerAttributes] @returns {Type | undefined} */
  resolve(type, outerAttributes = []) {
    const { members, isNullable } = this.#flatten(type, outerAttributes);
    const resolved = members.map((member) => this.#resolveSingle(member.type, member.attributes)).filter((each) => each !== undefined);
    const tests = resolved.flatMap((each) => each.tests ?? []);
    const merged = resolved.map((each) => (each.tests ? buffer(tests) : each));
    const distinct = [...new Map(merged.map((each) => [each.converter, each])).values()];
    const whole = distinct.length < 2 ? distinct[0] : {
      converter: `js::idl::Union<${distinct.map((each) => each.converter).join(", ")}>`,
      cpp: `std::variant<${distinct.map((each) => each.cpp).join(", ")}>`,
      kind: "union",
      alternatives: distinct.flatMap((each) => each.alternatives),
    };
    return isNullable ? nullable(whole) : whole;
  }

  /** Expands unions and typedefs.
   * @param {Syntax} type @param {Syntax[]} outerAttributes
   * @returns {{members: {type: Syntax, attributes: string[]}[], isNullable: boolean}} */
  #flatten(type, outerAttributes) {
    const attributes = [...outerAttributes, ...(type.extAttrs ?? [])];
    const named = buffers.test(type.idlType) ? undefined : this.idl.definitions.get(type.idlType)?.syntax;
    if (!type.union && named?.type !== "typedef")
      return { members: [{ type, attributes: attributes.map((each) => each.name) }], isNullable: type.nullable };
    /** @type {Syntax[]} */
    const inner = type.union ? type.idlType : [named.idlType];
    const parts = inner.map((each) => this.#flatten(each, attributes));
    return { members: parts.flatMap((part) => part.members), isNullable: type.nullable || parts.some((part) => part.isNullable) };
  }

  /** @param {Syntax} type @param {string[]} attributes @returns {Type | undefined} */
  #resolveSingle(type, attributes) {
    if (type.generic) return this.#resolveGeneric(type);
    const name = type.idlType === "WindowProxy" ? "Window" : type.idlType;
    if (name in integers) {
      const range = attributes.includes("Clamp") ? "Clamp" : attributes.includes("EnforceRange") ? "Enforce" : "Wrap";
      return simple(`Integer<${integers[name]}, js::idl::Range::${range}>`, integers[name], { kind: "plain" });
    }
    if (name in strings) {
      const nullIsEmpty = attributes.includes("LegacyNullToEmptyString");
      return simple(`String<js::idl::Text::${strings[name]}, ${nullIsEmpty}>`, "std::string", { kind: "plain" });
    }
    if (/^(unrestricted )?(double|float)$/.test(name)) return simple(`Double<${!name.includes(" ")}>`, "double", { kind: "plain" });
    if (name === "boolean") return simple("Boolean", "bool", { kind: "plain" });
    if (name === "any") return simple("Any", "js::Local", { canBeEmpty: true });
    if (name === "object") return simple("Object", "v8::Local<v8::Object>", { canBeEmpty: true });
    if (name === "undefined") return simple("Undefined", "std::monostate");
    return buffers.test(name) ? buffer([name]) : this.#resolveNamed(name);
  }

  /** @param {Syntax} type */
  #resolveGeneric(type) {
    if (type.generic === "Promise") return simple("Promise", "js::Local", { canBeEmpty: true });
    const item = this.resolve(type.idlType.at(-1));
    if (!item) return undefined;
    if (type.generic !== "record") return simple(`Sequence<${item.converter}>`, `std::vector<${item.cpp}>`);
    const key = this.resolve(type.idlType[0])?.converter;
    return simple(`Record<${key}, ${item.converter}>`, `std::vector<std::pair<std::string, ${item.cpp}>>`);
  }

  /** @param {string} name */
  #resolveNamed(name) {
    const syntax = this.idl.definitions.get(name)?.syntax;
    if (syntax?.type === "enum") {
      const lines = [name, ...syntax.values.map((/** @type {Syntax} */ each) => each.value), ""];
      return simple(`Enum<${quote(lines.join("\n"))}>`, "std::string", { kind: "enum" });
    }
    if (syntax?.type === "callback") return simple("Function", "js::Callback*", { canBeEmpty: true });
    if (syntax?.type === "callback interface") {
      const operation = syntax.members.find((/** @type {Syntax} */ member) => member.type === "operation");
      return simple(`CallbackInterface<${quote(operation.name)}>`, "js::Callback*", { canBeEmpty: true });
    }
    if (syntax?.type === "dictionary") {
      this.dictionaries.add(name);
      return simple(`Dictionary<${name}>`, name, { kind: "dictionary" });
    }
    const script = this.scripts.find((each) => each.globals.includes(name));
    if (script) return simple(`ScriptInterface<${quote(script.file)}, ${quote(name)}>`, "js::ScriptObject");
    const exposed = this.model.get(name);
    if (!exposed) return undefined;
    this.classes.add(name);
    for (const header of headersOf(exposed.entry, false)) this.classHeaders.add(header);
    return simple(`Interface<${name}>`, `${name}*`, { kind: "interface", canBeEmpty: true });
  }

  /** Notes the dictionaries that a return type mentions. @param {Syntax} type */
  noteReturned(type) {
    for (const { type: each } of this.#flatten(type, []).members) {
      if (each.generic) for (const inner of each.idlType) this.noteReturned(inner);
      else this.#resolveSingle(each, []);
    }
  }
}

/** @param {Syntax} value a constant's or a default's @returns {string} */
export function literal(value) {
  if (value.type === "string") return quote(value.value);
  if (value.type === "Infinity") return value.negative ? "-HUGE_VAL" : "HUGE_VAL";
  if (value.type === "NaN") return "NAN";
  return value.type === "null" ? "nullptr" : String(value.value);
}

/**
 * How an argument or a dictionary member is declared and filled from the JavaScript value `source`.
 * `fails` is a C++ condition.
 * @param {Type} type @param {{isRequired: boolean, fallback: Syntax}} rule @param {string} source @param {string} target
 */
export function conversion(type, { isRequired, fallback }, source, target) {
  /** @param {string} from @param {string} to */
  const failure = (from, to) => `!${type.converter}::convert(${from}, ${to})`;
  const declared = { cpp: type.cpp, initial: "{}" };
  if (isRequired || fallback?.type === "dictionary") return { ...declared, fails: failure(source, target) };

  const isGiven = `!${source}->IsUndefined()`;
  if (!fallback) {
    const engaged = type.canBeEmpty ? target : `${target}.emplace()`;
    return { cpp: optionalCpp(type), initial: "{}", fails: `${isGiven} && ${failure(source, engaged)}` };
  }
  if (type.kind === "plain" || type.kind === "enum")
    return { cpp: type.cpp, initial: ` = ${literal(fallback)}`, fails: `${isGiven} && ${failure(source, target)}` };
  const value = fallback.type === "sequence" ? "js::Local(v8::Array::New(js::isolate()))" : `js::to_js(${literal(fallback)})`;
  return { ...declared, fails: failure(`${isGiven} ? ${source} : ${value}`, target) };
}
