// For each member: its rows of the interface's table, its hooks, and the functions that they name.
import { exposure, extendedAttribute, extendedValues } from "./idl.js";
import { isEventHandler, isReflected, reflectsElements, specialKind } from "./model.js";
import { cppName, quote } from "./names.js";
import { requiredCount, ThunkWriter } from "./thunks.js";
import { literal } from "./types.js";

/** @import { Syntax } from "./idl.js" */
/** @import { Interface, Member } from "./model.js" */
/** @import { TypeResolver } from "./types.js" */
/** @typedef {{name: string, kind: string, call?: string, setter?: string, number?: number | string, detail?: string}} Row */

/** @type {Record<string, string>} */
const sharedReflections = { DOMString: "string", USVString: "string", boolean: "boolean", DOMTokenList: "token_list" };

/** @param {Syntax} syntax */
function numberRule(syntax) {
  const type = { long: "Long", "unsigned long": "UnsignedLong" }[/** @type {string} */ (syntax.idlType.idlType)] ?? "Double";
  const limit = ["NonNegative", "Positive", "PositiveWithFallback"].find((name) => extendedAttribute(syntax, `Reflect${name}`));
  const [fallback = "std::nullopt"] = extendedValues(syntax, "ReflectDefault");
  const range = extendedValues(syntax, "ReflectRange");
  const bounds = range.length ? `std::pair<double, double>(${range.join(", ")})` : "std::nullopt";
  return `NumberRule{NumberRule::Type::${type}, NumberRule::Limit::${limit ?? "None"}, ${fallback}, ${bounds}}`;
}

export class MemberEmitter {
  /** @type {string[]} */
  rows = [];
  /** Definitions, each with its signature on the first line. @type {string[]} */
  functions = [];
  /** Fields of PropertyHooks, and entry_at. @type {Record<string, string>} */
  hooks = {};

  /** @param {Interface} owner @param {Member} member @param {TypeResolver} types */
  constructor(owner, member, types) {
    this.owner = owner;
    this.member = member;
    this.types = types;
    this.syntax = member.overloads[0];
    this.writer = new ThunkWriter(owner, member, types);
  }

  emit() {
    const { syntax, member } = this;
    if (syntax.type === "const") this.#row({ name: member.key, kind: "Constant", number: literal(syntax.value) });
    else if (syntax.type === "attribute") this.#attribute();
    else if (syntax.type === "constructor") this.#constructors();
    else if (syntax.type === "iterable") this.#iterable();
    else this.#operation();
    return this;
  }

  /** @param {Row} row */
  #row({ name, kind, call, setter, number = 0, detail }) {
    const { syntax, owner, member } = this;
    const flags = Object.entries({
      Static: syntax.special === "static",
      Unforgeable: extendedAttribute(syntax, "LegacyUnforgeable"),
      Unscopable: extendedAttribute(syntax, "Unscopable"),
      CrossOriginGet: owner.entry.crossOrigin?.get.includes(name),
      CrossOriginSet: owner.entry.crossOrigin?.set.includes(name),
    }).flatMap(([flag, isSet]) => (isSet ? [`js::MemberSpec::${flag}`] : []));
    const fields = [`&${owner.spec}`, quote(name), `Kind::${kind}`, flags.join(" | ") || 0, exposure(syntax, member.part.syntax),
      call ?? "nullptr", setter ?? "nullptr", number, detail ? quote(detail) : "nullptr"];
    this.rows.push(`{${fields.join(", ")}}`);
  }

  /** Defines a function and returns its name. @param {string} role @param {(symbol: string) => string} write */
  #define(role, write) {
    const symbol = [this.owner.name, role, ...(this.syntax.special === "static" ? ["static"] : []), this.member.key.replace(/\W/g, "_")].join("_");
    this.functions.push(write(symbol));
    return symbol;
  }

  #attribute() {
    const { syntax, writer, member } = this;
    const name = member.key;
    const isCustom = member.entry.custom?.includes(name);
    if (isEventHandler(syntax) && !isCustom)
      return this.#row({ name, kind: "Attribute", call: "get_event_handler", setter: "put_event_handler", detail: name.slice(2) });

    const reflected = !isCustom && (isReflected(syntax) || extendedAttribute(syntax, "ReflectSetter")) ? this.#reflection() : undefined;
    const call = (isReflected(syntax) ? reflected?.getter() : undefined) ?? this.#define("get", (symbol) => writer.getter(symbol));
    const [forwarded] = extendedValues(syntax, "PutForwards");
    let setter;
    if (forwarded) setter = "js::set_forwarded";
    else if (extendedAttribute(syntax, "Replaceable")) setter = "js::set_replaceable";
    else if (extendedAttribute(syntax, "LegacyLenientSetter")) setter = "js::set_nothing";
    else if (!syntax.readonly) setter = reflected?.setter() ?? this.#define("set", (symbol) => writer.setter(symbol));
    const detail = [reflected?.attribute, forwarded].filter(Boolean).join(" ");
    this.#row({ name, kind: "Attribute", call, setter, detail });
    if (syntax.special === "stringifier") this.#row({ name: "toString", kind: "Operation", call, detail });
  }

  /** Strings and booleans share their callbacks; each number has a rule of its own. */
  #reflection() {
    const { syntax, writer } = this;
    const [attribute = syntax.name.toLowerCase()] = extendedValues(syntax, "Reflect");
    const shared = syntax.idlType.nullable ? "nullable_string" : sharedReflections[syntax.idlType.idlType];
    if (reflectsElements(syntax) || this.owner.name === "ElementInternals") return this.#indirectReflection(attribute);
    if (shared) {
      const getter = extendedAttribute(syntax, "ReflectURL") ? "url" : shared;
      const setter = extendedAttribute(syntax.idlType, "LegacyNullToEmptyString") ? "string_or_empty" : shared;
      return { attribute, getter: () => `get_reflected_${getter}`, setter: () => `set_reflected_${setter}` };
    }
    this.types.classHeaders.add("engine/web/html/elements/reflection.h");
    const args = `*self, ${quote(attribute)}_atom, ${numberRule(syntax)}`;
    return {
      attribute,
      getter: () => this.#define("get", (symbol) => writer.getter(symbol, `reflect::get_number(${args})`)),
      setter: () => this.#define("set", (symbol) => writer.setter(symbol, (value) => `reflect::set_number(${args}, ${value})`)),
    };
  }

  /** Elements, and the strings of ElementInternals. @param {string} attribute */
  #indirectReflection(attribute) {
    const { syntax, writer } = this;
    const [holder, viewer] = this.owner.name === "ElementInternals" ? ["self->semantics()", "self->element()"] : ["*self", "*self"];
    const args = `${holder}, ${quote(attribute)}_atom`;
    const kind = syntax.idlType.generic ? "reflected_elements" : "reflected_element";
    const [read, write] = reflectsElements(syntax)
      ? [`${kind}(${args}, ${viewer})`, `set_${kind}`]
      : [`reflect::get_nullable_string(${args})`, "reflect::set_nullable_string"];
    for (const header of ["reflection.h", "element_reflection.h"]) this.types.classHeaders.add(`engine/web/html/elements/${header}`);
    return {
      attribute,
      getter: () => this.#define("get", (symbol) => writer.getter(symbol, read)),
      setter: () => this.#define("set", (symbol) => writer.setter(symbol, (value) => `${write}(${args}, ${value})`)),
    };
  }

  /** @param {string} name @param {string} kind @param {Syntax[]} overloads @param {string} implementation */
  #callable(name, kind, overloads, implementation) {
    const call = this.#define(implementation, (symbol) => this.writer.operation(symbol, overloads, implementation));
    this.#row({ name, kind, call, number: Math.min(...overloads.map(requiredCount)) });
  }

  #constructors() {
    const { owner, syntax, member } = this;
    if (extendedAttribute(syntax, "HTMLConstructor")) this.#row({ name: owner.name, kind: "Constructor", call: "construct_html_element" });
    else this.#callable(owner.name, "Constructor", member.overloads, "create");
    const [factory] = extendedValues(owner.syntax, "LegacyFactoryFunction");
    if (factory && !owner.entry.omit?.includes(factory))
      this.#callable(factory, "Constructor", [extendedAttribute(owner.syntax, "LegacyFactoryFunction")], `create_${cppName(factory)}`);
  }

  #operation() {
    const { syntax, member, writer } = this;
    if (specialKind(syntax)) this.#specialOperation();
    if (extendedAttribute(syntax, "Default") && !member.entry.custom?.includes(member.key))
      this.#row({ name: member.key, kind: "Operation", call: "js::default_to_json" });
    else if (syntax.name) this.#callable(member.key, "Operation", member.overloads, writer.name);
    else if (syntax.special === "stringifier")
      this.#row({ name: "toString", kind: "Operation", call: this.#define("call", (symbol) => writer.getter(symbol)) });
  }

  /** @param {string} field @param {string} returned @param {string} parameters @param {string} body */
  #hook(field, returned, parameters, body) {
    this.hooks[field] = this.#define(`hook_${field}`, (symbol) =>
      `${returned} ${symbol}(js::Wrappable& object${parameters}) {\n  auto* self = static_cast<${this.owner.name}*>(&object);\n  ${body}\n}`);
  }

  /** @param {string} item */
  #indexedGetter(item) {
    this.#hook("length", "uint32_t", "", `return ${this.writer.call("length", [])};`);
    this.#hook("item", "js::Local", ", uint32_t index", `return js::to_js(${this.writer.call(item, ["index"])});`);
  }

  #specialOperation() {
    const { syntax, writer } = this;
    const kind = specialKind(syntax);
    const isIndexed = kind.startsWith("indexed");
    const field = { getter: "", setter: "set_", deleter: "delete_" }[/** @type {string} */ (syntax.special)] + (isIndexed ? "item" : "named_item");
    const name = syntax.name ? writer.name : field;
    const [key, parameter] = isIndexed ? ["index", ", uint32_t index"] : ["name", ", const std::string& name"];
    /** @param {string[]} args */
    const succeeded = (args) => `return js::succeeded((${writer.withReactions(syntax, writer.call(name, args))}, js::Done{}));`;

    this.types.noteReturned(syntax.idlType);
    if (this.owner.entry.indexedGetter) this.#indexedGetter("item");
    if (kind === "indexed getter") {
      this.#indexedGetter(name);
    } else if (kind === "named getter") {
      this.#hook("names", "std::vector<std::string>", "", `return js::name_list(${writer.call("supported_names", [])});`);
      this.#hook(field, "js::Local", parameter, `return js::supported_value(${writer.call(name, [key])});`);
    } else if (kind === "named deleter") {
      this.#hook(field, "bool", parameter, succeeded([key]));
    } else {
      const { code, passed } = writer.convert(syntax.arguments[1], "given", "value", "js::reject_value()");
      this.#hook(field, "bool", `${parameter}, js::Local given`, `${code}\n  ${succeeded([key, passed])}`);
    }
  }

  #iterable() {
    if (this.syntax.idlType.length === 1) return;
    this.types.noteReturned(this.syntax.idlType[1]);
    this.#hook("entry_at", "bool", ", size_t index, js::Local& key, js::Local& value",
      `return js::unpack_entry(${this.writer.call("entry_at", ["index"])}, key, value);`);
    for (const name of ["entries", "keys", "values"]) this.#row({ name, kind: "Operation", call: `js::iterate_${name}` });
    this.#row({ name: "forEach", kind: "Operation", call: "js::iterate_for_each", number: 1 });
  }
}
