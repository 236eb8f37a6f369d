// The functions that V8 calls: check the receiver, convert the arguments, call the C++, return.
import { extendedAttribute } from "./idl.js";
import { cppName, snakeCase } from "./names.js";
import { conversion } from "./types.js";

/** @import { Syntax } from "./idl.js" */
/** @import { Interface, Member } from "./model.js" */
/** @import { TypeResolver } from "./types.js" */

/** @param {Syntax} syntax @returns {number} */
export const requiredCount = (syntax) =>
  syntax.arguments.filter((/** @type {Syntax} */ argument) => !argument.optional && !argument.variadic).length;

/** Writes the thunks of one member. */
export class ThunkWriter {
  /** @param {Interface} owner @param {Member} member @param {TypeResolver} types */
  constructor(owner, member, types) {
    this.owner = owner;
    this.member = member;
    this.types = types;
    this.syntax = member.overloads[0];
    this.name = member.entry.names?.[member.key] ?? cppName(member.key);
    this.hasReceiver = owner.hasClass && this.syntax.special !== "static" && this.syntax.type !== "constructor";
  }

  /** The C++ expression that calls the implementation. @param {string} name @param {string[]} args */
  call(name, args) {
    const { owner, member, hasReceiver } = this;
    if (hasReceiver && member.isFree) return `web::${name}(${["*self", ...args].join(", ")})`;
    let callee = `${owner.hasClass ? owner.name : `web::${snakeCase(owner.name)}`}::${name}`;
    if (hasReceiver) callee = `self->${name}`;
    else if (owner.hasClass && member.isFree)
      callee = name === "create" ? `web::construct_${snakeCase(owner.name)}` : `web::${snakeCase(owner.name)}_${name}`;
    return `${callee}(${args.join(", ")})`;
  }

  /** Custom element reactions run before the value is returned. @param {Syntax} syntax @param {string} expression */
  withReactions(syntax, expression) {
    if (!extendedAttribute(syntax, "CEReactions")) return expression;
    this.types.classHeaders.add("engine/web/dom/reaction_scope.h");
    return `[&]() -> decltype(auto) { const ReactionScope reactions; return ${expression}; }()`;
  }

  /** @param {Syntax} holder an argument or an attribute */
  typeOf(holder) {
    const type = this.types.resolve(holder.idlType, holder.extAttrs);
    if (!type) throw new Error(`${this.member.entry.list}: ${this.owner.name}.${this.member.key} takes a type that is not exposed`);
    return type;
  }

  /** Converts one value. @param {Syntax} argument @param {string} source @param {string} variable @param {string} onFailure */
  convert(argument, source, variable, onFailure) {
    const type = this.typeOf(argument);
    const rule = { isRequired: !argument.optional, fallback: argument.default };
    const { cpp, initial, fails } = conversion(type, rule, source, variable);
    const code = `${cpp} ${variable}${initial};\n  if (${fails}) return ${onFailure};`;
    return { code, passed: type.kind === "interface" && rule.isRequired ? `*${variable}` : `std::move(${variable})` };
  }

  /** @param {Syntax} argument @param {number} index */
  #argument(argument, index) {
    if (!argument.variadic) return this.convert(argument, `info[${index}]`, `a${index}`, `js::reject_argument(info, ${index})`);
    const { cpp, converter } = this.typeOf(argument);
    const code = `std::vector<${cpp}> rest;
  for (int i = ${index}; i < info.Length(); ++i)
    if (!js::idl::Sequence<${converter}>::append(info[i], rest)) return js::reject_argument(info, i);`;
    return { code, passed: "std::move(rest)" };
  }

  /** @param {Syntax} overload @param {string} name */
  #overloadBody(overload, name) {
    /** @type {{code: string, passed: string}[]} */
    const args = overload.arguments.map((/** @type {Syntax} */ each, /** @type {number} */ index) => this.#argument(each, index));
    const call = this.withReactions(overload, this.call(name, args.map((each) => each.passed)));
    const conversions = args.map((each) => `${each.code}\n  `).join("");
    if (!overload.idlType) return `${conversions}return js::reply_constructed(info, ${call});`;
    this.types.noteReturned(overload.idlType);
    return `${conversions}return js::reply(info, ${overload.idlType.idlType === "undefined" ? `(${call}, js::Done{})` : call});`;
  }

  /** The C++ that picks an overload for `count` arguments. https://webidl.spec.whatwg.org/#dfn-overload-resolution-algorithm
   * @param {Syntax[]} overloads @param {number} count */
  #selection(overloads, count) {
    const candidates = overloads.filter((each) => requiredCount(each) <= count && (count <= each.arguments.length || each.arguments.at(-1)?.variadic));
    if (candidates.length === 0) return `return js::throw_from_member(info, {JsError::Type, "no overload takes ${count} arguments."});`;
    for (let index = 0; index < count && candidates.length > 1; index++) {
      const args = candidates.map((each) => each.arguments[index] ?? each.arguments.at(-1));
      const types = args.map((argument) => this.typeOf(argument));
      if (types.every((type) => type.converter === types[0].converter)) continue;
      const choices = types.flatMap((type, at) =>
        [...type.alternatives, ...(args[at].optional ? ["js::idl::Undefined::alternative"] : [])].map((alternative) => ({ alternative, at })));
      return `switch (js::idl::choose(info[${index}], std::array{${choices.map((each) => each.alternative).join(", ")}})) {
    ${choices.map((each, at) => `case ${at}: return overload${overloads.indexOf(candidates[each.at])}();`).join("\n    ")}
    default: return js::reject_argument(info, ${index});
  }`;
    }
    return `return overload${overloads.indexOf(candidates[0])}();`;
  }

  /** @param {Syntax[]} overloads @param {string} name */
  #dispatch(overloads, name) {
    if (overloads.length === 1) return this.#overloadBody(overloads[0], name);
    const most = Math.max(...overloads.map((each) => each.arguments.length));
    const fewest = Math.min(...overloads.map(requiredCount));
    const lines = overloads.map((each, at) => `[[maybe_unused]] const auto overload${at} = [&] {\n  ${this.#overloadBody(each, name)}\n  };`);
    for (let count = fewest; count < most; count++) lines.push(`if (info.Length() == ${count}) { ${this.#selection(overloads, count)} }`);
    return [...lines, this.#selection(overloads, most)].join("\n  ");
  }

  /** @param {string} symbol @param {string} body @param {Syntax} [returned] */
  #thunk(symbol, body, returned) {
    const rejects = returned?.generic === "Promise" ? "const js::RejectsInstead rejects(info);\n  " : "";
    const self = this.hasReceiver ? `auto* self = js::receiver<${this.owner.name}>(info);\n  if (!self) return;\n  ` : "";
    return `void ${symbol}(const js::CallInfo& info) {\n  ${rejects}${self}${body}\n}`;
  }

  /** An operation, a constructor or a factory function. @param {string} symbol @param {Syntax[]} overloads @param {string} name */
  operation(symbol, overloads, name) {
    const required = Math.min(...overloads.map(requiredCount));
    const checks = [
      ...(overloads[0].idlType ? [] : ["if (!js::is_construct_call(info)) return;"]),
      ...(required ? [`if (!js::has_arguments(info, ${required})) return;`] : []),
    ];
    return this.#thunk(symbol, [...checks, this.#dispatch(overloads, name)].join("\n  "), overloads[0].idlType);
  }

  /** @param {string} symbol @param {string} [expression] */
  getter(symbol, expression = this.call(this.name, [])) {
    if (this.syntax.idlType) this.types.noteReturned(this.syntax.idlType);
    return this.#thunk(symbol, `js::reply(info, ${expression});`, this.syntax.idlType);
  }

  /** @param {string} symbol @param {(value: string) => string} [assign] */
  setter(symbol, assign = (value) => this.call(`set_${this.name.replace(/_$/, "")}`, [value])) {
    // Assigning an unknown string to an enum attribute does nothing.
    const onFailure = this.typeOf(this.syntax).kind === "enum" ? "void(js::idl::take_mismatch())" : "js::reject_argument(info, 0)";
    const { code, passed } = this.convert(this.syntax, "info[0]", "value", onFailure);
    const assignment = this.withReactions(this.syntax, assign(passed));
    return this.#thunk(symbol, `if (!js::has_arguments(info, 1)) return;\n  ${code}\n  js::reply(info, (${assignment}, js::Done{}));`);
  }
}
