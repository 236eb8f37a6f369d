#include "host/tools/arguments.h"

#include "base/strings.h"
#include "host/io/files.h"

namespace skiff::tools {
namespace {

using Type = Parameter::Type;

std::unexpected<Error> wrong_type(std::string_view name, std::string_view expected) {
  return fail(driver::invalid_params, concat("'", name, "' must be ", expected));
}

const Json* find_argument(const Json& given, const Parameter& parameter) {
  for (const auto& [name, value] : given.members()) {
    if (!equals_ignoring_case(name, parameter.name) || value.is_null()) continue;
    // Models fill optional slots with these to mean "none".
    const bool is_blank = parameter.name == "backendNodeId"
                              ? value == Json(0)
                              : is_one_of(parameter.name, {"url", "selector"}) && value == Json("");
    if (parameter.is_required || !is_blank) return &value;
  }
  return nullptr;
}

Result<Json> check_string(const Parameter& parameter, const Json& value, const Secrets& secrets) {
  if (!value.is_string()) return wrong_type(parameter.name, "a string");
  if (parameter.choices.empty()) return parameter.expands ? TRY(secrets.expand(value.string(), {})) : value;
  for (const std::string_view choice : parameter.choices)
    if (equals_ignoring_case(choice, value.string())) return choice;
  return fail(concat("invalid ", parameter.name == "waitUntil" ? "state" : parameter.name, " '",
                     value.string(), "'. Expected one of: ", join(parameter.choices, ", ")));
}

Result<Json> check_integer(const Parameter& parameter, const Json& value) {
  if (!value.is_integer() || std::abs(value.number()) > INT32_MAX)
    return wrong_type(parameter.name, "an integer");
  if (value.integer() < 0 && !is_one_of(parameter.name, {"x", "y"}))
    return wrong_type(parameter.name, "0 or more");
  return value;
}

Result<Json> check_strip(const Json& value) {
  const std::string expected = concat("an object of booleans, with keys from: ", join(strip_modes, ", "));
  if (!value.is_object()) return wrong_type("strip", expected);
  Json modes = Json::object();
  for (const auto& [key, wanted] : value.members()) {
    const std::string mode = to_ascii_lower(key);
    if (!std::ranges::contains(strip_modes, mode) || !(wanted.is_bool() || wanted.is_null()))
      return wrong_type("strip", expected);
    if (wanted.boolean()) modes.set(mode, true);
  }
  return modes;
}

Result<Json> check_value(const Parameter& parameter, const Json& value, const Secrets& secrets) {
  switch (parameter.type) {
    case Type::String: return check_string(parameter, value, secrets);
    case Type::Integer: return check_integer(parameter, value);
    case Type::Strip: return check_strip(value);
    case Type::Boolean:
      if (!value.is_bool()) return wrong_type(parameter.name, "true or false");
      return value;
    case Type::Strings: break;
  }
  if (!value.is_array() || !std::ranges::all_of(value.items(), &Json::is_string))
    return wrong_type(parameter.name, "an array of strings");
  Json items = Json::array();
  for (const Json& item : value.items()) items.push(TRY(secrets.expand(item.string(), {})));
  return items;
}

}  // namespace

Json given_arguments(const Tool& tool, const Json& given) {
  Json arguments = Json::object();
  for (const Parameter& parameter : tool.parameters)
    if (const Json* value = find_argument(given, parameter)) arguments.set(parameter.name, *value);
  return arguments;
}

Result<Json> check_arguments(const Tool& tool, const Json& given, const Secrets& secrets) {
  if (!given.is_object() && !given.is_null()) return wrong_type("arguments", "an object");
  Json checked = Json::object();
  for (const Parameter& parameter : tool.parameters) {
    if (const Json* value = find_argument(given, parameter))
      checked.set(parameter.name, TRY(check_value(parameter, *value, secrets)));
    else if (parameter.is_required)
      return fail(concat("missing required argument '", parameter.name, "'"));
    else if (!parameter.default_value.is_null())
      checked.set(parameter.name, parameter.default_value);
  }
  return checked;
}

Result<std::string> resolve_path(const std::string& path) {
  if (path.empty() || path.starts_with('/') || path.contains('\0') ||
      std::ranges::contains(split(path, '/'), ".."))
    return fail("path must be relative and must not contain '..' segments");
  std::string resolved = io::real_path(path);
  std::string folder = io::real_path(".");
  if (!folder.ends_with('/')) folder += '/';
  if (!resolved.starts_with(folder))
    return fail("path must name a file inside the working folder, with no link leading out");
  return resolved;
}

}  // namespace skiff::tools
