#pragma once

#include <string_view>
#include <vector>

#include "base/json.h"

namespace skiff::tools {

// What a JSON value must look like. It is a JSON Schema, so one declaration both describes and checks.
//
//   Shape::object({{"key", Shape::text(1, 40).required()}, {"repeat", Shape::integer(1, 100).or_else(1)}})
class Shape {
 public:
  struct Field;
  static constexpr int64_t unlimited = INT32_MAX;

  static Shape any();
  static Shape boolean();
  // Lengths count code points.
  static Shape text(int64_t least = 0, int64_t most = unlimited);
  static Shape choice(const std::vector<std::string_view>& choices);
  static Shape integer(int64_t least = -unlimited, int64_t most = unlimited);
  static Shape number(int64_t least = -unlimited, int64_t most = unlimited);
  static Shape list(const Shape& item, int64_t least = 0, int64_t most = unlimited);
  // It has no other fields.
  static Shape object(const std::vector<Field>& fields);
  // An object with any keys.
  static Shape map(const Shape& value);

  Shape required() &&;
  Shape or_else(Json fallback) &&;
  Shape about(std::string_view description) &&;

  const Json& schema() const { return schema_; }
  // The error names the place, such as 'fields[0].value'. `name` is what to call the value itself.
  Result<void> check(const Json& value, std::string_view name) const;
  // An object with the defaults of its missing fields.
  Json with_defaults(Json value) const;

 private:
  explicit Shape(Json schema) : schema_(std::move(schema)) {}

  Json schema_;
  bool is_required_ = false;
};

struct Shape::Field {
  std::string_view name;
  Shape shape;
};

// Checks which of an object's keys come together. `forms` lists the alternatives between bars:
//
//   "target | view x y ticks? | action=zoom percent | "
//
// A key with a question mark is optional, `key=value` is a condition, and an empty form allows none of the
// keys. A key that is false counts as absent.
Result<void> check_forms(const Json& object, std::string_view forms);

}  // namespace skiff::tools
