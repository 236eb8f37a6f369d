#include "host/tools/schema.h"

#include "base/strings.h"
#include "host/tools/arguments.h"

namespace skiff::tools {
namespace {

Json typed(std::string_view type) { return {{"type", type}}; }

Json parameter_schema(const Parameter& parameter) {
  Json schema{{"type", type_name(parameter.type)}, {"description", parameter.description}};
  if (!parameter.choices.empty())
    schema.set("enum", Json::Array(parameter.choices.begin(), parameter.choices.end()));
  if (!parameter.default_value.is_null()) schema.set("default", parameter.default_value);
  if (parameter.type == Parameter::Type::Strings) schema.set("items", typed("string"));
  if (parameter.type == Parameter::Type::Strip) {
    Json modes;
    for (const std::string_view mode : strip_modes) modes.set(mode, typed("boolean"));
    schema.set("properties", std::move(modes));
  }
  return schema;
}

Json input_schema(const Tool& tool) {
  Json properties = Json::object();
  Json required;
  for (const Parameter& parameter : tool.parameters) {
    properties.set(parameter.name, parameter_schema(parameter));
    if (parameter.is_required) required.push(parameter.name);
  }
  Json schema{{"type", "object"}, {"properties", std::move(properties)}};
  if (!required.is_null()) schema.set("required", std::move(required));
  return schema;
}

std::string markdown_text(std::string_view text) {
  return replace_all(replace_all(text, "|", "\\|"), "<", "\\<");
}

std::string reference_row(const Parameter& parameter) {
  const std::string type = parameter.choices.empty() ? std::string(type_name(parameter.type))
                                                     : concat("`", join(parameter.choices, "`, `"), "`");
  const std::string fallback =
      parameter.default_value.is_null() ? "" : concat("`", parameter.default_value.dump(), "`");
  return concat("| `", parameter.name, "` | ", type, " | ", parameter.is_required ? "required" : fallback,
                " | ", markdown_text(parameter.description), " |\n");
}

}  // namespace

std::string_view type_name(Parameter::Type type) {
  constexpr std::array names{"string", "integer", "boolean", "object", "array"};
  return names.at(static_cast<size_t>(type));
}

Json describe_for_mcp(const Tool& tool) {
  Json entry{{"name", tool.name},
             {"title", tool.title},
             {"description", tool.description},
             {"inputSchema", input_schema(tool)},
             {"annotations",
              {{"readOnlyHint", tool.has(ReadOnly)},
               {"destructiveHint", tool.has(Destructive)},
               {"idempotentHint", !tool.has(NotIdempotent)},
               {"openWorldHint", tool.has(OpenWorld)}}}};
  if (tool.has(ReportsPageState))
    entry.set("outputSchema",
              {{"type", "object"},
               {"properties",
                {{"url", typed("string")}, {"httpStatus", typed("integer")}, {"title", typed("string")}}},
               {"required", Json::Array{"url"}}});
  return entry;
}

std::string tool_reference(const std::vector<Tool>& tools) {
  std::string page =
      "# Tool reference\n\n"
      "`skiff help tools` prints this page from the tools' declarations. [mcp.md](mcp.md) has the rules that "
      "all\n"
      "tools share.\n";
  for (const Tool& tool : tools) {
    page += concat("\n## ", tool.name, "\n\n", markdown_text(tool.description), "\n");
    if (!tool.parameters.empty()) page += "\n| Argument | Type | Default | Meaning |\n|---|---|---|---|\n";
    for (const Parameter& parameter : tool.parameters) page += reference_row(parameter);
  }
  return page;
}

std::string script_guide(const std::vector<Tool>& tools) {
  std::string guide = R"(# Writing a PandaScript

A script repeats a task with no model. It is the body of an async JavaScript function that has `Page` and
`console`, but no DOM, timers, `fetch` or `require`. What it returns is its output.

```js
const page = new Page();
await page.goto("https://ferry.test/");
page.fill({ selector: "#pin", value: "$LP_FERRY_PIN" });
page.click({ selector: "#search" });
return page.extract({ fares: [".fare"] });
```

Only `goto` needs `await`. Address elements by selector (nodeDetails gives one), because ids do not last.
Write secrets as `$LP_NAME`. End with `extract`, which takes the schema itself and returns the parsed result.

## Methods

)";
  for (const Tool& tool : tools) {
    if (!tool.has(Recorded) || tool.name == "extract") continue;
    std::vector<std::string> names;
    for (const Parameter& parameter : tool.parameters)
      if (parameter.name != "backendNodeId")
        names.push_back(concat(parameter.name, parameter.is_required ? "" : "?"));
    guide += concat("- `page.", tool.name, "({ ", join(names, ", "), " })`: ", tool.title, "\n");
  }
  return guide;
}

}  // namespace skiff::tools
