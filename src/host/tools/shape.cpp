#include "host/tools/shape.h"

#include <algorithm>
#include <set>

#include "base/strings.h"
#include "host/driver/errors.h"
#include "host/tools/text.h"

namespace skiff::tools {
namespace {

Json bounded(std::string_view type, std::string_view low_key, std::optional<int64_t> least,
             std::string_view high_key, int64_t most) {
  Json schema{{"type", type}};
  if (least) schema.set(low_key, *least);
  if (most != Shape::unlimited) schema.set(high_key, most);
  return schema;
}

std::optional<int64_t> unless(int64_t value, int64_t no_limit) {
  return value == no_limit ? std::nullopt : std::optional(value);
}

std::unexpected<Error> must(std::string_view place, std::string_view rule) {
  return fail(driver::invalid_params, concat("'", place, "' must ", rule));
}

Result<void> check_bounds(double amount, const Json& least, const Json& most, std::string_view place,
                          std::string_view verb, std::string_view unit) {
  if (amount >= least.number(amount) && amount <= most.number(amount)) return {};
  const std::string range = least.is_null()  ? concat("at most ", most.number())
                            : most.is_null() ? concat("at least ", least.number())
                                             : concat(least.number(), " to ", most.number());
  return must(place, concat(verb, " ", range, unit));
}

Result<void> check_value(const Json& schema, const Json& value, const std::string& place, bool is_root);

Result<void> check_object(const Json& schema, const Json& value, const std::string& place, bool is_root) {
  if (!value.is_object()) return must(place, "be an object");
  const auto place_of = [&](std::string_view key) { return is_root ? concat(key) : concat(place, ".", key); };
  const Json& others = schema["additionalProperties"];
  for (const auto& [key, member] : value.members()) {
    const Json* declared = schema["properties"].find(key);
    if (!declared && !others.is_object())
      return fail(driver::invalid_params, concat("'", place_of(first_characters(key, 80)), "' is unknown"));
    TRY(check_value(declared ? *declared : others, member, place_of(first_characters(key, 80)), false));
  }
  for (const Json& key : schema["required"].items())
    if (!value.contains(key.string()))
      return fail(driver::invalid_params, concat("'", place_of(key.string()), "' is missing"));
  return {};
}

Result<void> check_text(const Json& schema, const Json& value, const std::string& place) {
  if (!value.is_string()) return must(place, "be a string");
  const Json::Array& choices = schema["enum"].items();
  if (!choices.empty() && !std::ranges::contains(choices, value)) {
    std::vector<std::string_view> names;
    for (const Json& choice : choices) names.push_back(choice.string());
    return must(place, "be one of: " + join(names, ", "));
  }
  return check_bounds(static_cast<double>(count_characters(value.string())), schema["minLength"],
                      schema["maxLength"], place, "have", " characters");
}

Result<void> check_value(const Json& schema, const Json& value, const std::string& place, bool is_root) {
  const std::string& type = schema["type"].string();
  if (type == "object") return check_object(schema, value, place, is_root);
  if (type == "string") return check_text(schema, value, place);
  if (type == "boolean" && !value.is_bool()) return must(place, "be true or false");
  if (type == "integer" && !value.is_integer()) return must(place, "be an integer");
  if (type == "number" && !value.is_number()) return must(place, "be a number");
  if (type == "integer" || type == "number")
    return check_bounds(value.number(), schema["minimum"], schema["maximum"], place, "be", "");
  if (type != "array") return {};
  if (!value.is_array()) return must(place, "be an array");
  const Json::Array& items = value.items();
  TRY(check_bounds(static_cast<double>(items.size()), schema["minItems"], schema["maxItems"], place, "have",
                   " items"));
  for (size_t i = 0; i < items.size(); ++i)
    TRY(check_value(schema["items"], items[i], concat(place, "[", i, "]"), false));
  return {};
}

}  // namespace

Shape Shape::any() { return Shape(Json::object()); }
Shape Shape::boolean() { return Shape(Json{{"type", "boolean"}}); }

Shape Shape::text(int64_t least, int64_t most) {
  return Shape(bounded("string", "minLength", unless(least, 0), "maxLength", most));
}

Shape Shape::choice(const std::vector<std::string_view>& choices) {
  return Shape(Json{{"type", "string"}, {"enum", Json::Array(choices.begin(), choices.end())}});
}

Shape Shape::integer(int64_t least, int64_t most) {
  return Shape(bounded("integer", "minimum", unless(least, -unlimited), "maximum", most));
}

Shape Shape::number(int64_t least, int64_t most) {
  return Shape(bounded("number", "minimum", unless(least, -unlimited), "maximum", most));
}

Shape Shape::list(const Shape& item, int64_t least, int64_t most) {
  return Shape(bounded("array", "minItems", unless(least, 0), "maxItems", most).set("items", item.schema_));
}

Shape Shape::object(const std::vector<Field>& fields) {
  Json properties = Json::object();
  Json required;
  for (const auto& [name, shape] : fields) {
    properties.set(name, shape.schema_);
    if (shape.is_required_) required.push(name);
  }
  Json schema{{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
  if (!required.is_null()) schema.set("required", std::move(required));
  return Shape(std::move(schema));
}

Shape Shape::map(const Shape& value) {
  return Shape(Json{{"type", "object"}, {"additionalProperties", value.schema_}});
}

Shape Shape::required() && {
  is_required_ = true;
  return std::move(*this);
}

Shape Shape::or_else(Json fallback) && {
  schema_.set("default", std::move(fallback));
  return std::move(*this);
}

Shape Shape::about(std::string_view description) && {
  schema_.set("description", description);
  return std::move(*this);
}

Result<void> Shape::check(const Json& value, std::string_view name) const {
  return check_value(schema_, value, std::string(name), true);
}

Json Shape::with_defaults(Json value) const {
  for (const auto& [name, field] : schema_["properties"].members())
    if (field.contains("default") && !value.contains(name)) value.set(name, field["default"]);
  return value;
}

Result<void> check_forms(const Json& object, std::string_view forms) {
  const auto key_of = [](std::string_view word) { return word.substr(0, word.find('?')); };
  std::set<std::string_view> given;
  for (const std::string_view word : split_on_whitespace(forms))
    if (const Json* value = object.find(key_of(word)); value && *value != Json(false))
      given.insert(key_of(word));

  std::vector<std::string> expected;
  for (const std::string_view form : split(forms, '|')) {
    std::set<std::string_view> left_over = given;
    std::vector<std::string> keys;
    bool applies = true;
    bool is_complete = true;
    for (const std::string_view word : split_on_whitespace(form)) {
      if (const size_t equals = word.find('='); equals != std::string_view::npos) {
        applies &= object[word.substr(0, equals)].string() == word.substr(equals + 1);
        continue;
      }
      is_complete &= left_over.erase(key_of(word)) > 0 || word.ends_with('?');
      keys.push_back(word.ends_with('?') ? concat("[", key_of(word), "]") : concat(word));
    }
    if (applies && is_complete && left_over.empty()) return {};
    if (applies) expected.push_back(keys.empty() ? "none of these" : join(keys, " + "));
  }
  return fail(driver::invalid_params, concat("expected ", join(expected, ", or "), "; got ",
                                             given.empty() ? "none" : join(given, " + ")));
}

}  // namespace skiff::tools
