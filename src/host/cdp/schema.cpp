#include "host/cdp/schema.h"

#include <map>

#include "base/strings.h"
#include "host/cdp/message.h"
#include "host/protocol.h"

namespace skiff::cdp {
namespace {

// A shape is a type's name, a list of one shape, or an object of shapes whose optional names end in "?".
const Json* shape_of(std::string_view method) {
  static std::map<std::string, Json, std::less<>> parsed;
  if (const auto known = parsed.find(method); known != parsed.end()) return &known->second;
  const std::string_view lines = protocol::parameter_shapes;
  const size_t found = method.contains(' ') ? std::string_view::npos : lines.find(concat('\n', method, ' '));
  if (found == std::string_view::npos) return nullptr;
  const size_t start = found + method.size() + 2;
  Result<Json> shape = Json::parse(lines.substr(start, lines.find('\n', start) - start));
  return &parsed.emplace(method, std::move(shape).value_or(Json())).first->second;
}

std::unexpected<Error> refuse(std::string_view path, std::string_view problem) {
  return fail(bad_params,
              concat("Invalid parameters: Failed to deserialize ", path, " - BINDINGS: ", problem));
}

Result<void> check_scalar(const Json& value, std::string_view type, std::string_view path) {
  if (type == "string" && !value.is_string()) return refuse(path, "string value expected");
  if (type == "boolean" && !value.is_bool()) return refuse(path, "bool value expected");
  if (type == "number" && !value.is_number()) return refuse(path, "double value expected");
  if (type == "integer" && !value.is_integer()) return refuse(path, "int32 value expected");
  if (type == "object" && !value.is_object()) return refuse(path, "dictionary value expected");
  return {};
}

Result<void> check(const Json& value, const Json& shape, const std::string& path) {
  if (shape.is_string()) return check_scalar(value, shape.string(), path);
  if (shape.is_array()) {
    if (!value.is_array()) return refuse(path, "array start expected");
    for (const Json& item : value.items()) TRY(check(item, shape.at(0), path));
    return {};
  }
  if (!value.is_object()) return refuse(path, "map start expected");
  for (const auto& [key, member_shape] : shape.members()) {
    const bool is_optional = key.ends_with('?');
    const std::string_view name = std::string_view(key).substr(0, key.size() - (is_optional ? 1 : 0));
    if (const Json* member = value.find(name))
      TRY(check(*member, member_shape, concat(path, '.', name)));
    else if (!is_optional)
      return refuse(concat(path, '.', name), "mandatory field missing");
  }
  return {};
}

}  // namespace

Result<void> check_parameters(std::string_view method, const Json& params) {
  const Json* shape = shape_of(method);
  return shape ? check(params, *shape, "params") : Result<void>();
}

std::string_view protocol_description() { return protocol::description; }

}  // namespace skiff::cdp
