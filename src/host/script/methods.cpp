#include "host/script/methods.h"

#include "base/strings.h"
#include "host/tools/arguments.h"
#include "host/tools/default/default_tools.h"

namespace skiff::script {
namespace {

using tools::Parameter;
using tools::Tool;

bool is_positional(const Tool& tool, const Parameter& parameter) {
  // These two mean the whole page unless told otherwise.
  if (is_one_of(tool.name, {"screenshot", "scroll"})) return false;
  if (parameter.type == Parameter::Type::Strings) return false;
  return parameter.is_required || is_one_of(parameter.name, {"selector", "checked"});
}

constexpr std::string_view preamble =
    R"(// The globals of a PandaScript. `skiff run --types` prints this file.

/** A selector gives its first match's text, and an array every match's. */
type ExtractSpec = string | ExtractFields | (string | ExtractFields)[];
interface ExtractFields {
  selector?: string;
  attr?: string;
  fields?: ExtractSchema;
  limit?: number;
}
type ExtractSchema = { [field: string]: ExtractSpec };

interface Console {
  log(...parts: unknown[]): void;
  info(...parts: unknown[]): void;
  debug(...parts: unknown[]): void;
  warn(...parts: unknown[]): void;
  error(...parts: unknown[]): void;
}
declare var console: Console;

/** A handle for one page. All pages share cookies, storage and `lp`. Only `goto` is asynchronous. */
declare class Page {
  /** Close the page. Later calls fail until the next goto. */
  close(): void;
)";

std::string type_of(const Parameter& parameter) {
  switch (parameter.type) {
    case Parameter::Type::Integer: return "number";
    case Parameter::Type::Boolean: return "boolean";
    case Parameter::Type::Strings: return "string[]";
    case Parameter::Type::Strip:
      return concat("{ ", join(tools::strip_modes, "?: boolean; "), "?: boolean }");
    default:
      return parameter.choices.empty() ? "string" : concat('"', join(parameter.choices, "\" | \""), '"');
  }
}

std::string comment(std::string_view text) {
  return concat("/** ", replace_all(text, "*/", "*\\/"), " */\n");
}

// With no node ids and no way to show a picture, a script needs more arguments than a model does.
bool is_needed(const Method& method, const Parameter& parameter) {
  if (parameter.name == "selector")
    return method.tool->name != "press" && std::ranges::contains(method.positionals, &parameter);
  return parameter.is_required || parameter.name == "path";
}

// The overload whose first `count` arguments are positional.
std::string signature(const Method& method, size_t count) {
  const auto positionals = std::span(method.positionals).first(count);
  std::vector<std::string> parts;
  for (const Parameter* parameter : positionals)
    parts.push_back(
        concat(parameter->name, ": ", type_of(*parameter), is_needed(method, *parameter) ? "" : " | null"));
  std::string fields;
  bool needs_options = false;
  for (const Parameter& parameter : method.tool->parameters) {
    if (parameter.name == "backendNodeId" || std::ranges::contains(positionals, &parameter)) continue;
    needs_options |= is_needed(method, parameter);
    fields += concat("    ", comment(parameter.description), "    ", parameter.name,
                     is_needed(method, parameter) ? ": " : "?: ", type_of(parameter), ";\n");
  }
  if (!fields.empty()) parts.push_back(concat("options", needs_options ? "" : "?", ": {\n", fields, "  }"));
  return concat("  ", comment(method.tool->description), "  ", method.tool->name, "(", join(parts, ", "),
                "): ", method.tool->name == "goto" ? "Promise<this>" : "string", ";\n");
}

}  // namespace

const std::vector<Method>& methods() {
  static const std::vector<Method> all = [] {
    std::vector<Method> found;
    for (const Tool& tool : tools::default_tools()) {
      if (!tool.has(tools::Recorded)) continue;
      Method& method = found.emplace_back(Method{&tool, {}, !is_one_of(tool.name, {"state", "downloads"})});
      for (const Parameter& parameter : tool.parameters)
        if (is_positional(tool, parameter)) method.positionals.push_back(&parameter);
    }
    return found;
  }();
  return all;
}

const Method* find_method(std::string_view name) {
  const auto found = std::ranges::find(methods(), name, [](const Method& each) { return each.tool->name; });
  return found == methods().end() ? nullptr : &*found;
}

std::string type_declarations() {
  std::string text(preamble);
  for (const Method& method : methods()) {
    text += '\n';
    if (method.tool->name == "extract")
      text += concat("  ", comment(method.tool->description),
                     "  extract(schema: ExtractSchema | (string | ExtractFields)[] | string | "
                     "{ schema: ExtractSchema }): any;\n");
    else
      for (size_t count = method.positionals.size() + 1; count-- > 0;) text += signature(method, count);
  }
  return text + "}\n";
}

}  // namespace skiff::script
