#include "host/tools/bridge/workflow.h"

#include <map>
#include <set>

#include "base/strings.h"
#include "host/tools/bridge/errors.h"

namespace skiff::tools::bridge {
namespace {

constexpr size_t max_name_length = 64;
constexpr std::string_view redacted_prefix = "redacted_step_";

// Empty for a literal.
std::string placeholder_name(std::string_view text) {
  if (!text.starts_with("{{") || !text.ends_with("}}")) return {};
  const std::string_view name = text.substr(2, text.size() - 4);
  const bool is_name = !name.empty() && name.size() <= max_name_length && !is_ascii_digit(name.front()) &&
                       std::ranges::all_of(name, [](char c) { return is_ascii_alphanumeric(c) || c == '_'; });
  return is_name ? std::string(name) : "";
}

// Replaces each text that may be a placeholder with `change(text, key, step)`. The start URL is step 0.
Json map_slots(const Json& workflow,
               const std::function<std::string(const std::string&, std::string_view, size_t)>& change) {
  Json::Array actions = workflow["actions"].items();
  for (size_t i = 0; i < actions.size(); ++i)
    for (const std::string_view key : {"url", "value", "expression"})
      if (Json* slot = actions[i].find(key)) *slot = change(slot->string(), key, i + 1);
  return {{"url", change(workflow["url"].string(), "url", 0)}, {"actions", std::move(actions)}};
}

std::string script_line(const Json& action) {
  const std::string& type = action["type"].string();
  const auto literal = [&action](const char* key) { return action[key].dump(); };
  if (type == "navigate") return concat("await page.goto(", literal("url"), ");\n");
  if (type == "fill") return concat("page.fill(", literal("selector"), ", ", literal("value"), ");\n");
  if (type == "click") return concat("page.click(", literal("selector"), ");\n");
  if (type == "evaluate") return concat("results.push(page.evaluate(", literal("expression"), "));\n");
  const std::string field =
      type == "attribute" ? concat("{ selector: ", literal("selector"), ", attr: ", literal("name"), " }")
                          : literal("selector");
  return concat("results.push(page.extract({ v: [", field, "] }).v);\n");
}

}  // namespace

std::vector<std::string> placeholders_in(const Json& workflow) {
  std::set<std::string> names;
  map_slots(workflow, [&names](const std::string& text, std::string_view, size_t) {
    names.insert(placeholder_name(text));
    return text;
  });
  names.erase("");
  return {names.begin(), names.end()};
}

Result<void> check_placeholder_names(const Json& workflow) {
  for (const std::string& name : placeholders_in(workflow))
    if (name == "start_url" ||
        (name.starts_with(redacted_prefix) && parse_integer(name.substr(redacted_prefix.size()))))
      return fail(value_error, concat("The placeholder name '", name, "' is reserved"));
  return {};
}

Json sanitise(const Json& workflow) {
  return map_slots(workflow, [](const std::string& text, std::string_view key, size_t step) {
    const bool is_plain_url = key == "url" && text.find_first_of("?#") == std::string::npos;
    if (is_plain_url || !placeholder_name(text).empty()) return text;
    return step == 0 ? std::string("{{start_url}}") : concat("{{", redacted_prefix, step, "}}");
  });
}

Json fill_in(const Json& workflow, const Json& inputs) {
  return map_slots(workflow, [&inputs](const std::string& text, std::string_view, size_t) {
    const std::string name = placeholder_name(text);
    return name.empty() ? text : inputs[name].string();
  });
}

Result<std::string> to_script(const Json& workflow) {
  if (workflow.dump().contains("$LP_"))
    return fail(value_error, "the workflow holds the text $LP_, which a script would take for a variable");
  Json variables = Json::object();
  std::map<std::string, std::string> owners;
  for (const std::string& name : placeholders_in(workflow)) {
    const auto [owner, is_new] = owners.emplace("$LP_" + to_ascii_upper(name), name);
    if (!is_new)
      return fail(value_error,
                  concat("the inputs '", owner->second, "' and '", name, "' would both be ", owner->first));
    variables.set(name, owner->first);
  }
  const Json filled = fill_in(workflow, variables);
  std::string script = "const page = new Page();\nconst results = [];\n" +
                       script_line({{"type", "navigate"}, {"url", filled["url"]}});
  for (const Json& action : filled["actions"].items()) script += script_line(action);
  return script + "return results;\n";
}

}  // namespace skiff::tools::bridge
