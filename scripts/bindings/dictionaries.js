// A header for each dictionary, and one file that converts them all.
import { cppName, includes, quote, snakeCase } from "./names.js";
import { conversion } from "./types.js";

/** @import { Syntax } from "./idl.js" */
/** @import { TypeResolver } from "./types.js" */

/** @param {string} name @param {TypeResolver} types */
function fieldsOf(name, types) {
  /** @type {Syntax[]} */
  const members = types.idl.parts(name).flatMap((part) => part.syntax.members);
  return members
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((member) => {
      const type = types.resolve(member.idlType, member.extAttrs);
      if (!type || type.cpp === "std::nullptr_t") return [];
      const field = cppName(member.name);
      const rule = { isRequired: member.required, fallback: member.default };
      return [{ member, field, ...conversion(type, rule, "member", `out.${field}`) }];
    });
}

/** @param {string} name @param {TypeResolver} types */
function emitDictionary(name, types) {
  const parent = types.idl.get(name).syntax.inheritance;
  if (parent) types.dictionaries.add(parent);
  const fields = fieldsOf(name, types);

  const header = `#pragma once
${includes(["engine/js/from_js.h", "engine/js/script_library.h", ...types.dictionaryHeaders])}
namespace skiff::web {
${[...types.classes].map((each) => `class ${each};`).join("\n")}
struct ${name}${parent ? ` : ${parent}` : ""} {
${fields.map(({ cpp, field, initial }) => `  ${cpp} ${field}${initial};`).join("\n")}
  static bool convert(js::Local value, ${name}& out);
  js::Local to_js() const;
};
}
`;
  const reads = fields.map(({ member, fails }) => {
    const missing = member.required ? `(member->IsUndefined() && !js::idl::mismatch("is missing")) || ` : "";
    return `  if (js::Local member; !js::idl::read_member(value, ${quote(member.name)}, member) || ${missing}(${fails}))
    return js::idl::mismatch_member(${quote(member.name)});`;
  });
  const writes = fields.map(({ member, field }) =>
    `  js::idl::write_member(object, ${quote(member.name)}, js::to_js(this->${field}), ${Boolean(member.required || member.default)});`);
  const source = `bool ${name}::convert(js::Local value, ${name}& out) {
  if (!js::idl::check_dictionary(value, ${quote(name)})${parent ? ` || !${parent}::convert(value, out)` : ""}) return false;
${reads.join("\n")}
  return true;
}
js::Local ${name}::to_js() const {
  const auto object = ${parent ? `${parent}::to_js().As<v8::Object>()` : "v8::Object::New(js::isolate())"};
${writes.join("\n")}
  return object;
}`;
  return { header, source };
}

/** @param {Set<string>} names grows with the dictionaries that these use
 * @param {() => TypeResolver} newResolver @returns {Map<string, string>} text by path */
export function emitDictionaries(names, newResolver) {
  const files = new Map();
  const headers = ["engine/js/converters.h"];
  const sources = [];
  for (const name of names) {
    const types = newResolver();
    const { header, source } = emitDictionary(name, types);
    const path = `idl/${snakeCase(name)}.h`;
    files.set(path, header);
    headers.push(path, ...types.classHeaders);
    sources.push(source);
    for (const used of types.dictionaries) names.add(used);
  }
  return files.set("bindings/dictionaries.cpp", `${includes(headers)}\nnamespace skiff::web {\n${sources.sort().join("\n")}\n}\n`);
}
