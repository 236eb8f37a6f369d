#include "base/json.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff {
namespace {

constexpr double largest_exact_integer = 9007199254740991.0;

template <class T, class Variant>
const T& held_or_empty(const Variant& value) {
  static const T empty;
  const T* held = std::get_if<T>(&value);
  return held ? *held : empty;
}

const Json& null_json() {
  static const Json null;
  return null;
}

void append_escape(std::string& out, char32_t c) {
  switch (c) {
    case '"': out += "\\\""; break;
    case '\\': out += "\\\\"; break;
    case '\n': out += "\\n"; break;
    case '\r': out += "\\r"; break;
    case '\t': out += "\\t"; break;
    default:
      out += "\\u";
      for (const unsigned shift : {12U, 8U, 4U, 0U}) out += "0123456789abcdef"[(c >> shift) & 0xFU];
  }
}

}  // namespace

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}
Json::Json(std::initializer_list<Member> members) : value_(Object(members)) {}
Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

bool Json::is_integer() const {
  return is_number() && std::trunc(number()) == number() && std::abs(number()) <= largest_exact_integer;
}

bool Json::boolean(bool fallback) const { return is_bool() ? std::get<bool>(value_) : fallback; }
double Json::number(double fallback) const { return is_number() ? std::get<double>(value_) : fallback; }

int64_t Json::integer(int64_t fallback) const {
  if (!is_number() || std::isnan(number())) return fallback;
  return static_cast<int64_t>(std::clamp(number(), -largest_exact_integer, largest_exact_integer));
}

const std::string& Json::string() const { return held_or_empty<std::string>(value_); }
const Json::Array& Json::items() const { return held_or_empty<Array>(value_); }
const Json::Object& Json::members() const { return held_or_empty<Object>(value_); }

const Json& Json::operator[](std::string_view key) const {
  const Json* found = find(key);
  return found ? *found : null_json();
}

const Json& Json::at(size_t index) const { return index < items().size() ? items()[index] : null_json(); }

const Json* Json::find(std::string_view key) const {
  for (const auto& [name, value] : members())
    if (name == key) return &value;
  return nullptr;
}

Json* Json::find(std::string_view key) { return const_cast<Json*>(std::as_const(*this).find(key)); }

Json& Json::set(std::string_view key, Json value) {
  if (!is_object()) value_ = Object();
  if (Json* existing = find(key))
    *existing = std::move(value);
  else
    std::get<Object>(value_).emplace_back(key, std::move(value));
  return *this;
}

Json& Json::push(Json item) {
  if (!is_array()) value_ = Array();
  std::get<Array>(value_).push_back(std::move(item));
  return *this;
}

Json Json::take(std::string_view key) {
  Json* found = find(key);
  if (!found) return {};
  Json value = std::move(*found);
  std::erase_if(std::get<Object>(value_), [key](const Member& member) { return member.first == key; });
  return value;
}

std::string Json::dump() const {
  std::string out;
  dump_to(out);
  return out;
}

void Json::dump_to(std::string& out) const {
  if (is_string()) {
    append_json_string(out, string());
  } else if (is_integer()) {
    out += std::to_string(integer());
  } else if (is_number() && std::isfinite(number())) {
    out += format_number(number());
  } else if (is_bool()) {
    out += boolean() ? "true" : "false";
  } else if (is_array()) {
    out += '[';
    for (const Json& item : items()) {
      if (&item != items().data()) out += ',';
      item.dump_to(out);
    }
    out += ']';
  } else if (is_object()) {
    out += '{';
    for (const Member& member : members()) {
      if (&member != members().data()) out += ',';
      append_json_string(out, member.first);
      out += ':';
      member.second.dump_to(out);
    }
    out += '}';
  } else {
    out += "null";
  }
}

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

void append_json_string(std::string& out, std::string_view text) {
  const bool is_valid = is_valid_utf8(text);
  const auto is_plain = [is_valid](unsigned char byte) {
    return byte >= 0x20 && byte != '"' && byte != '\\' && (byte < 0x80 || is_valid);
  };
  out += '"';
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    while (at < text.size() && is_plain(text[at])) ++at;
    out += text.substr(start, at - start);
    if (at == text.size()) break;
    const char32_t c = next_code_point(text, at);
    if (c < 0x80 || is_surrogate(c))
      append_escape(out, c);
    else
      append_code_point(out, c);
  }
  out += '"';
}

}  // namespace skiff
