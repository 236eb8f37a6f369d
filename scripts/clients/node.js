// The source of the Node client's tool methods.
import { notice, wrap } from "./methods.js";

/** @import { Method, Parameter, Schema } from "./methods.js" */

/** Text that neither ends a comment nor starts a tag. @param {string} text */
const escaped = (text) => text.replaceAll("*/", "*\\/").replaceAll("@", "\\@");

/** @param {Schema} schema @returns {string} */
function typeOf(schema) {
  if (schema.enum) return schema.enum.map((choice) => JSON.stringify(choice)).join(" | ");
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([name, field]) => `${name}?: ${typeOf(field)}`);
    return `{ ${fields.join(", ")} }`;
  }
  return { integer: "number", array: "string[]" }[schema.type] ?? schema.type;
}

/** @param {Parameter} parameter */
function tag({ name, schema, help, isRequired, isPositional, mayBeLeftOut, isJsonText }) {
  const type = `${typeOf(schema)}${isJsonText ? " | object" : ""}${isPositional && !isRequired ? " | null" : ""}`;
  const path = isPositional ? name : `options.${name}`;
  return `@param {${type}} ${mayBeLeftOut ? `[${path}]` : path} ${escaped(help)}`;
}

/** @param {Method} method */
function methodSource({ name, description, parameters }) {
  const positionals = parameters.filter((parameter) => parameter.isPositional);
  const comment = [
    ...wrap(escaped(description), ""),
    ...positionals.map(tag),
    "@param {object} [options]",
    ...parameters.filter((parameter) => !parameter.isPositional).map(tag),
    "@param {AbortSignal} [options.signal]",
  ];
  const fields = positionals.map((each) => (each.isJsonText ? `${each.name}: toJson(${each.name})` : each.name));
  const signature = [...positionals.map((each) => each.name), "options"].join(", ");
  return `
  /**
${comment.map((line) => `   * ${line}`).join("\n")}
   */
  ${name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())}(${signature}) {
    return this.#call("${name}", { ${[...fields, "...options"].join(", ")} });
  }
`;
}

/** @param {Method[]} methods */
export function nodeSource(methods) {
  return `// ${notice}

/** @param {string | object} value */
const toJson = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export class Tools {
  #call;

  /** @param {(name: string, given: Record<string, any>) => Promise<import("./results.js").Result>} call */
  constructor(call) {
    this.#call = call;
  }
${methods.map(methodSource).join("")}}
`;
}
