// The InterfaceSpec of every exposed interface, and the lists that the runtime starts from.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { exposure, extendedAttribute, extendedValues } from "./idl.js";
import { headersOf } from "./model.js";
import { includes, quote } from "./names.js";

/** @import { Idl, Syntax } from "./idl.js" */
/** @import { MemberEmitter } from "./members.js" */
/** @import { Interface } from "./model.js" */
/** @import { ScriptEntry } from "./registry.js" */

const hookFields = ["length", "item", "set_item", "names", "named_item", "set_named_item", "delete_named_item"];

/** @param {Interface} owner */
function flagsOf({ name, syntax, entry, members }) {
  const flags = {
    Global: extendedAttribute(syntax, "Global"),
    Namespace: syntax.type === "namespace",
    NoInterfaceObject: extendedAttribute(syntax, "LegacyNoInterfaceObject"),
    ValueIterable: members.get("iterable")?.overloads[0].idlType.length === 1,
    OverrideBuiltIns: extendedAttribute(syntax, "LegacyOverrideBuiltIns") && !entry.keepsBuiltIns,
    UnenumerableNames: extendedAttribute(syntax, "LegacyUnenumerableNamedProperties"),
    SetsKnownNamesOnly: entry.setsKnownNamesOnly,
    ChecksAccess: entry.crossOrigin,
    ErrorPrototype: name === "DOMException",
  };
  return Object.entries(flags).flatMap(([flag, isSet]) => (isSet ? [`js::InterfaceSpec::${flag}`] : [])).join(" | ") || "0";
}

/** @param {string} name */
const iteratorTable = (name) => `extern const js::InterfaceSpec ${name}_iterator;
constexpr js::MemberSpec ${name}_next[] = {{&${name}_iterator, "next", Kind::Operation, 0, js::Everywhere, js::iterator_next}};
constinit const js::InterfaceSpec ${name}_iterator{"${name} Iterator", nullptr,
  js::InterfaceSpec::NoInterfaceObject | js::InterfaceSpec::IteratorPrototype, js::Everywhere, ${name}_next};`;

/** @param {Interface} owner @param {MemberEmitter[]} emitted */
function interfaceTable(owner, emitted) {
  const { name, syntax, spec } = owner;
  const rows = emitted.flatMap((each) => each.rows);
  /** @type {Record<string, string>} */
  const hooks = Object.assign({}, ...emitted.map((each) => each.hooks));
  const hasHooks = hookFields.some((field) => hooks[field]);
  const fields = [
    quote(name),
    syntax.inheritance ? `&${syntax.inheritance}::interface_spec` : "nullptr",
    flagsOf(owner),
    exposure(syntax),
    rows.length ? `${name}_members` : "{}",
    hasHooks ? `&${name}_hooks` : "nullptr",
    hooks.entry_at ?? "nullptr",
    hooks.entry_at ? `&${name}_iterator` : "nullptr",
    quote((owner.entry.aliases ?? extendedValues(syntax, "LegacyWindowAlias")).join(" ")),
  ];
  return [
    ...emitted.flatMap((each) => each.functions).map((definition) => `${definition.slice(0, definition.indexOf(" {"))};`),
    owner.hasClass ? "" : `extern const js::InterfaceSpec ${spec};`,
    rows.length ? `constexpr js::MemberSpec ${name}_members[] = {\n  ${rows.join(",\n  ")}};` : "",
    hasHooks ? `constexpr js::PropertyHooks ${name}_hooks{${hookFields.map((field) => hooks[field] ?? "nullptr").join(", ")}};` : "",
    hooks.entry_at ? iteratorTable(name) : "",
    `constinit const js::InterfaceSpec ${spec}{${fields.join(", ")}};`,
  ].filter(Boolean).join("\n");
}

/** A module's text after that of the modules it imports, all in one scope.
 * @param {string} path @param {Set<string>} seen @returns {string} */
function inlineImports(path, seen) {
  if (seen.has(path)) return "";
  seen.add(path);
  return readFileSync(path, "utf8")
    .replace(/^export default /m, "return ")
    .replace(/^export /gm, "")
    .replace(/^import \{[^}]*\} from "(.+)";$/gm, (_, file) => inlineImports(join(dirname(path), file), seen));
}

/** @param {ScriptEntry} script @param {number} index @param {string} sourceFolder */
function scriptTable({ file, list, globals, natives }, index, sourceFolder) {
  const source = `(() => {${inlineImports(join(sourceFolder, dirname(list), file), new Set())}\n})()`;
  return `constexpr js::ScriptSpec script${index}{${quote(file)}, R"script("use strict";${source})script"sv, ${quote(globals.join(" "))}, ${natives ?? "nullptr"}};`;
}

/** Names that a Window has in the standards and lacks here. @param {Idl} idl @param {Map<string, Interface>} model @param {ScriptEntry[]} scripts */
function missingGlobals(idl, model, scripts) {
  const interfaces = [...idl.definitions.values()]
    .map((definition) => definition.syntax)
    .filter((syntax) => ["interface", "namespace"].includes(syntax.type) && ["js::InWindow", "js::Everywhere"].includes(exposure(syntax)));
  /** @type {Syntax[]} */
  const members = idl.partsWithMixins("Window").flatMap((part) => part.syntax.members);
  const present = new Set([...model.keys(), ...(model.get("Window")?.members.keys() ?? []), ...scripts.flatMap((script) => script.globals)]);
  return [...new Set([...interfaces, ...members].map((syntax) => syntax.name))].filter((name) => name && !present.has(name)).sort();
}

/** @param {Idl} idl @param {Map<string, Interface>} model @param {Map<Interface, MemberEmitter[]>} emitted
 * @param {ScriptEntry[]} scripts @param {string} sourceFolder */
export function emitTables(idl, model, emitted, scripts, sourceFolder) {
  const interfaces = [...model.values()];
  const headers = [
    "engine/js/call.h",
    "engine/web/bindings/exposed.h",
    "engine/web/bindings/shared_members.h",
    "engine/web/html/html_constructor.h",
    ...interfaces.filter((each) => each.hasClass).flatMap((each) => headersOf(each.entry, false)),
    ...scripts.flatMap((script) => (script.header ? [join(dirname(script.list), script.header)] : [])),
  ];
  return `${includes(headers)}
namespace skiff::web {
using Kind = js::MemberSpec::Kind;
using namespace std::string_view_literals;
${interfaces.map((each) => interfaceTable(each, emitted.get(each) ?? [])).join("\n\n")}
${scripts.map((script, index) => scriptTable(script, index, sourceFolder)).join("\n")}
std::span<const js::InterfaceSpec* const> exposed_interfaces() {
  static constexpr std::array<const js::InterfaceSpec*, ${interfaces.length}> all{${interfaces.map((each) => `&${each.spec}`).join(", ")}};
  return all;
}
std::span<const js::ScriptSpec* const> exposed_scripts() {
  static constexpr std::array<const js::ScriptSpec*, ${scripts.length}> all{${scripts.map((_, index) => `&script${index}`).join(", ")}};
  return all;
}
std::string_view missing_standard_globals() { return ${quote(` ${missingGlobals(idl, model, scripts).join(" ")} `)}sv; }
}
`;
}
