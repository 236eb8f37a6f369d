// Checks a reply or an event as a typed client would: required fields, their types, and enum values.
import { definitionOf, domains } from "../../scripts/protocol/description.js";

const scalarTests = {
  string: (value) => typeof value === "string",
  binary: (value) => typeof value === "string",
  boolean: (value) => typeof value === "boolean",
  number: (value) => typeof value === "number",
  integer: Number.isInteger,
  array: Array.isArray,
  object: (value) => typeof value === "object" && value !== null,
  any: () => true,
};

function* problemsIn(value, written, home, path) {
  const { type, domain } = definitionOf(written, home);
  if (!scalarTests[type.type](value)) return yield `${path} is no ${type.type}: ${JSON.stringify(value)}`;
  if (type.enum && !type.enum.includes(value)) yield `${path} may not be ${value}`;
  if (type.items) for (const item of value) yield* problemsIn(item, type.items, domain, `${path}[]`);
  for (const property of type.properties ?? []) {
    if (property.name in value) yield* problemsIn(value[property.name], property, domain, `${path}.${property.name}`);
    else if (!property.optional) yield `${path}.${property.name} is missing`;
  }
}

/** @returns what is wrong with a message of CdpSocket's */
export function protocolProblems({ id, method = "", params, result, error }) {
  const [domain, name] = method.split(".");
  const isEvent = id === undefined;
  const declared = domains.find((each) => each.domain === domain)?.[isEvent ? "events" : "commands"]?.find((each) => each.name === name);
  if (error || !declared) return [];
  const type = { type: "object", properties: isEvent ? declared.parameters : declared.returns };
  return [...problemsIn(isEvent ? params : result, type, domain, method)];
}
