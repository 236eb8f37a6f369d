#include "host/agent/repl/arguments.h"

#include "base/strings.h"

namespace skiff::agent {
namespace {

using tools::Parameter;

constexpr size_t none = std::string_view::npos;

bool is_quote(char c) { return c == '"' || c == '\''; }

// A selector such as a[title="two words"] needs no quotes of its own.
size_t bare_length(std::string_view text) {
  size_t end = 0;
  for (; end < text.size() && !is_ascii_whitespace(text[end]); ++end)
    if (is_quote(text[end]) && (text[end - 1] == '=' || text[end - 1] == '('))
      if (const size_t closing = text.find(text[end], end + 1); closing != none) end = closing;
  return end;
}

// Takes "key=" off the front. Empty if it is not there.
std::string_view take_key(std::string_view& text) {
  size_t end = 0;
  while (end < text.size() && (is_ascii_alpha(text[end]) || text[end] == '_')) ++end;
  if (end == 0 || !text.substr(end).starts_with('=') || text.substr(end).starts_with("==")) return {};
  return std::exchange(text, text.substr(end + 1)).substr(0, end);
}

Result<const Parameter*> parameter_named(const tools::Tool& tool, std::string_view name, const Json& so_far) {
  const auto found = std::ranges::find_if(
      tool.parameters, [name](const Parameter& each) { return equals_ignoring_case(each.name, name); });
  if (found == tool.parameters.end()) return fail(concat("unknown field '", name, "'"));
  if (so_far.contains(found->name)) return fail(concat("'", found->name, "' is given twice"));
  return &*found;
}

// A value that does not convert stays text, which the tool's own check then names.
Json converted(const Parameter& parameter, const std::string& value) {
  using enum Parameter::Type;
  if (const auto number = parse_integer(value); number && parameter.type == Integer) return *number;
  if (parameter.type == Boolean && is_one_of(to_ascii_lower(value), {"true", "false"}))
    return equals_ignoring_case(value, "true");
  if (parameter.type == Strings)
    return value.starts_with('[') ? Json::parse(value).value_or(value) : Json::Array{value};
  if (parameter.type != Strip) return value;
  if (value.starts_with('{')) return Json::parse(value).value_or(value);
  Json modes;
  for (const std::string_view mode : split(value, ',')) modes.set(trim(mode), true);
  return modes;
}

Result<Json> parse_object(const tools::Tool& tool, std::string_view text) {
  const Result<Json> given = Json::parse(text);
  if (!given) return fail("the arguments are not JSON: " + given.error().message);
  Json arguments = Json::object();
  for (const auto& [name, value] : given->members()) {
    const Parameter* parameter = TRY(parameter_named(tool, name, arguments));
    arguments.set(parameter->name, value);
  }
  return arguments;
}

}  // namespace

Result<std::string> take_value(std::string_view& text) {
  if (text.empty() || !is_quote(text.front())) {
    const size_t length = bare_length(text);
    return std::string(std::exchange(text, trim(text.substr(length))).substr(0, length));
  }
  const std::string triple(3, text.front());
  const std::string quote = text.starts_with(triple) ? triple : triple.substr(2);
  size_t end = text.find(quote, quote.size());
  if (end == none) return fail(quote == triple ? open_block : ErrorKind(), "a quote is not closed");
  // In '''say 'hi'''' the last three close it.
  while (quote == triple && text.substr(end + 1).starts_with(triple)) ++end;
  const std::string_view rest = text.substr(end + quote.size());
  if (!rest.empty() && !is_ascii_whitespace(rest.front()))
    return fail(concat("text follows a closing quote; ", triple, " can hold quotes"));
  return std::string(std::exchange(text, trim(rest)).substr(quote.size(), end - quote.size()));
}

const Parameter* positional_of(const tools::Tool& tool) {
  if (tool.parameters.size() == 1) return &tool.parameters.front();
  if (std::ranges::count(tool.parameters, true, &Parameter::is_required) != 1) return nullptr;
  return &*std::ranges::find(tool.parameters, true, &Parameter::is_required);
}

Result<Json> parse_arguments(const tools::Tool& tool, std::string_view text) {
  text = trim(text);
  if (text.starts_with('{')) return parse_object(tool, text);
  Json arguments = Json::object();
  while (!text.empty()) {
    const std::string_view key = take_key(text);
    const std::string value = TRY(take_value(text));
    const Parameter* parameter =
        key.empty() ? positional_of(tool) : TRY(parameter_named(tool, key, arguments));
    if (!parameter) return fail(concat("'", value, "' needs a field's name, as in key=value"));
    if (key.empty() && !arguments.members().empty())
      return fail(concat("'", value, "' has no name and is not first; quote a value that has spaces"));
    arguments.set(parameter->name, converted(*parameter, value));
  }
  return arguments;
}

}  // namespace skiff::agent
