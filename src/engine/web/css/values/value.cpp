#include "engine/web/css/values/value.h"

#include <cstdio>

#include "base/css_escape.h"
#include "base/strings.h"
#include "engine/web/css/values/math.h"

namespace skiff::web::css {

struct ValueDetail {
  std::string text;
  std::vector<Value> items;
};

namespace {

std::string serialize_items(std::span<const Value> items, std::string_view separator) {
  std::vector<std::string> parts;
  for (const Value& item : items) parts.push_back(item.serialize());
  return join(parts, separator);
}

std::string serialize_color(const Value& color) {
  const auto rgb = static_cast<uint32_t>(color.number);
  const std::string channels = concat(rgb >> 16U, ", ", (rgb >> 8U) & 0xFFU, ", ", rgb & 0xFFU);
  if (color.alpha == 1) return concat("rgb(", channels, ')');
  // Two decimals if they give the same byte, else three.
  const double byte = std::round(color.alpha * 255.0);
  const double short_form = std::round(byte / 2.55) / 100;
  const double alpha = std::round(short_form * 255) == byte ? short_form : std::round(byte / 0.255) / 1000;
  return concat("rgba(", channels, ", ", serialize_number(alpha), ')');
}

}  // namespace

Value Value::with_text(Kind kind, std::string text) {
  return {.kind = kind, .detail = std::make_shared<ValueDetail>(std::move(text))};
}

Value Value::with_items(Kind kind, std::vector<Value> items, Atom name) {
  return {.kind = kind, .name = name, .detail = std::make_shared<ValueDetail>("", std::move(items))};
}

Value Value::list(std::vector<Value> items, Kind kind) {
  return items.size() == 1 ? std::move(items.front()) : with_items(kind, std::move(items));
}

bool Value::is_css_wide() const {
  return kind == Kind::Keyword && (name == "inherit"_atom || name == "initial"_atom || name == "unset"_atom ||
                                   name == "revert"_atom || name == "revert-layer"_atom);
}

const std::string& Value::text() const {
  static const std::string none;
  return detail ? detail->text : none;
}

std::span<const Value> Value::items() const {
  return detail ? std::span(detail->items) : std::span<const Value>();
}

bool Value::has_word(Atom keyword) const {
  return std::ranges::any_of(words(), [keyword](const Value& word) { return word.is(keyword); });
}

std::optional<float> Value::to_px(std::optional<float> percent_basis) const {
  if (kind == Kind::Numeric && unit != Unit::Percent) return static_cast<float>(number);
  if (!percent_basis) return std::nullopt;
  if (kind == Kind::Numeric) return static_cast<float>(number * *percent_basis / 100);
  if (kind == Kind::Math) return static_cast<float>(evaluate_math(*this, *percent_basis));
  return std::nullopt;
}

bool Value::has_percentage() const {
  return is(Unit::Percent) || std::ranges::any_of(items(), &Value::has_percentage);
}

std::string Value::serialize() const {
  switch (kind) {
    case Kind::Keyword: return name.string();
    case Kind::Name: return css_identifier(name);
    case Kind::Numeric: return concat(serialize_number(number), name_of(unit));
    case Kind::Color: return detail ? text() : serialize_color(*this);
    case Kind::String: return css_string(text());
    case Kind::Url: return concat("url(", css_string(text()), ')');
    case Kind::Function: return concat(name, '(', serialize_items(items(), ", "), ')');
    case Kind::Math: return serialize_math(*this);
    case Kind::List: return serialize_items(items(), " ");
    case Kind::Commas: return serialize_items(items(), ", ");
    case Kind::Brackets: return concat('[', serialize_items(items(), " "), ']');
    case Kind::Unparsed: return text();
  }
  return {};
}

bool Value::operator==(const Value& other) const {
  return kind == other.kind && unit == other.unit && number == other.number && alpha == other.alpha &&
         name == other.name &&
         (detail == other.detail || (text() == other.text() && std::ranges::equal(items(), other.items())));
}

std::string serialize_number(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "infinity" : "-infinity";
  if (number == std::trunc(number) && std::abs(number) < 1e15)
    return std::to_string(static_cast<int64_t>(number));
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.6g", number);
  const double rounded = std::strtod(text.data(), nullptr);
  return std::abs(rounded) < 1e-6 ? "0" : format_number(rounded);
}

}  // namespace skiff::web::css
