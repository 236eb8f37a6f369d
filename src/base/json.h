#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/result.h"

namespace skiff {

// A JSON value whose objects keep their order. Reading never fails: a missing or mistyped value reads as
// null, "" or the fallback, so untrusted messages need a check only where the difference matters.
//
//   Json reply{{"id", 7}, {"tags", Json::Array{"a", "b"}}};
//   reply["tags"].items().size();
class Json {
 public:
  using Array = std::vector<Json>;
  using Member = std::pair<std::string, Json>;
  using Object = std::vector<Member>;

  // NOLINTBEGIN(google-explicit-constructor): values convert so that literals nest.
  Json();
  Json(std::nullptr_t);
  template <std::same_as<bool> Bool>
  Json(Bool value) : value_(value) {}
  template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool> && !std::same_as<Number, char>)
  Json(Number value) : value_(static_cast<double>(value)) {}
  Json(const char* text);
  Json(std::string_view text);
  Json(std::string text);
  Json(Array items);
  Json(Object members);
  Json(std::initializer_list<Member> members);
  // NOLINTEND(google-explicit-constructor)
  Json(const Json& other);
  Json(Json&& other) noexcept;
  Json& operator=(const Json& other);
  Json& operator=(Json&& other) noexcept;
  ~Json();

  static Json object() { return Object(); }
  static Json array() { return Array(); }
  static Result<Json> parse(std::string_view text);

  bool is_null() const { return value_.index() == 0; }
  bool is_bool() const { return std::holds_alternative<bool>(value_); }
  bool is_number() const { return std::holds_alternative<double>(value_); }
  bool is_integer() const;
  bool is_string() const { return std::holds_alternative<std::string>(value_); }
  bool is_array() const { return std::holds_alternative<Array>(value_); }
  bool is_object() const { return std::holds_alternative<Object>(value_); }

  bool boolean(bool fallback = false) const;
  double number(double fallback = 0) const;
  int64_t integer(int64_t fallback = 0) const;
  const std::string& string() const;
  const Array& items() const;
  const Object& members() const;

  const Json& operator[](std::string_view key) const;
  const Json& at(size_t index) const;
  bool contains(std::string_view key) const { return find(key) != nullptr; }
  const Json* find(std::string_view key) const;
  Json* find(std::string_view key);

  // These make the value an object or an array if it is not one.
  Json& set(std::string_view key, Json value);
  Json& push(Json item);
  // Removes a member and returns its value, without a copy.
  Json take(std::string_view key);

  // Compact, and always valid UTF-8: lone surrogates are escaped, and malformed bytes become U+FFFD.
  std::string dump() const;
  void dump_to(std::string& out) const;

  bool operator==(const Json& other) const;

 private:
  std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

void append_json_string(std::string& out, std::string_view text);

}  // namespace skiff
