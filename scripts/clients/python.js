// The source of the Python client's tool methods.
import { notice, wrap } from "./methods.js";

/** @import { Method, Parameter } from "./methods.js" */

/** @param {string} name */
const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** @param {string[]} choices */
const literal = (choices) => `Literal[${choices.map((choice) => JSON.stringify(choice)).join(", ")}]`;

/** @param {Parameter} parameter */
function typeOf({ schema, isJsonText }) {
  if (isJsonText) return "str | dict[str, Any]";
  if (schema.enum) return literal(schema.enum);
  if (schema.properties) return `dict[${literal(Object.keys(schema.properties))}, bool]`;
  return { string: "str", integer: "int", boolean: "bool", array: "list[str]" }[schema.type];
}

/** @param {Parameter} parameter */
function declaration(parameter) {
  const { name, isRequired, mayBeLeftOut } = parameter;
  return `${snakeCase(name)}: ${typeOf(parameter)}${isRequired ? "" : " | None"}${mayBeLeftOut ? " = None" : ""}`;
}

/** @param {Parameter} parameter */
function entry({ name, isJsonText }) {
  const value = snakeCase(name);
  return `"${name}": ${isJsonText ? `${value} if isinstance(${value}, str) else json.dumps(${value})` : value}`;
}

/** @param {Method} method @param {boolean} isAsync */
function methodSource({ name, description, parameters }, isAsync) {
  const positionals = parameters.filter((parameter) => parameter.isPositional).map(declaration);
  const keywords = parameters.filter((parameter) => !parameter.isPositional).map(declaration);
  const signature = ["self", ...positionals, ...(keywords.length ? ["*"] : []), ...keywords];
  const help = parameters.flatMap((each) => wrap(`${snakeCase(each.name)}: ${each.help}`, "            "));
  const docstring = [...wrap(description, "        "), ...(help.length ? ["", "        Args:", ...help] : [])];
  return `
    ${isAsync ? "async " : ""}def ${snakeCase(name)}(
${signature.map((part) => `        ${part},`).join("\n")}
    ) -> Result:
        """${docstring.join("\n").trim().replaceAll("\\", "\\\\").replaceAll('"""', '\\"\\"\\"')}
        """
        return ${isAsync ? "await " : ""}self.call("${name}", {${parameters.map(entry).join(", ")}})
`;
}

/** @param {Method[]} methods @param {boolean} isAsync */
export function pythonSource(methods, isAsync) {
  return `"""${notice}"""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Literal

from .results import Result


class ${isAsync ? "AsyncTools" : "Tools"}(ABC):
    @abstractmethod
    ${isAsync ? "async " : ""}def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> Result: ...
${methods.map((method) => methodSource(method, isAsync)).join("")}`;
}
