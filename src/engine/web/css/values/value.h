#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/atom.h"
#include "engine/web/css/values/unit.h"

namespace skiff::web::css {

// A specified or computed value of any property, as a small tree. Computed lengths are in px, angles in deg
// and times in s.
struct Value {
  enum class Kind : uint8_t {
    Keyword,   // `name`, in lower case; also "/" between the items of a list
    Name,      // `name`, an author's identifier
    Numeric,   // `number` of `unit`
    Color,     // `number` is 0xRRGGBB; text() is the keyword that it was written as, if any
    String,    // text()
    Url,       // text()
    Function,  // `name`, and items() for its comma-separated arguments
    Math,      // `name` is calc, min, …, or "+", "*" or "/" (which inverts its one item)
    List,      // items(), separated by spaces
    Commas,    // items(), separated by commas
    Brackets,  // items(): a grid's line names
    Unparsed,  // text() holds var(), or is a custom property's; `name` is the shorthand that it came from
  };

  static Value keyword(Atom name) { return {.name = name}; }
  static Value numeric(double number, Unit unit = Unit::Number) {
    return {.kind = Kind::Numeric, .unit = unit, .number = number};
  }
  static Value px(double number) { return numeric(number, Unit::Px); }
  static Value with_text(Kind kind, std::string text);
  static Value with_items(Kind kind, std::vector<Value> items, Atom name = {});
  // One item stands for itself.
  static Value list(std::vector<Value> items, Kind kind = Kind::List);

  bool is(Atom keyword) const { return kind == Kind::Keyword && name == keyword; }
  bool is(Unit wanted) const { return kind == Kind::Numeric && unit == wanted; }
  bool is_css_wide() const;
  const std::string& text() const;
  std::span<const Value> items() const;
  // The items if it is such a list; else the value alone.
  std::span<const Value> words() const { return kind == Kind::List ? items() : std::span(this, 1); }
  std::span<const Value> layers() const { return kind == Kind::Commas ? items() : std::span(this, 1); }
  bool has_word(Atom keyword) const;

  // Of a computed length, percentage or calculation; nothing for a keyword such as `auto`, and for a
  // percentage with no basis.
  std::optional<float> to_px(std::optional<float> percent_basis) const;
  bool has_percentage() const;

  // https://drafts.csswg.org/cssom/#serializing-css-values
  std::string serialize() const;
  bool operator==(const Value& other) const;

  Kind kind = Kind::Keyword;
  Unit unit = Unit::Number;
  float alpha = 1;
  double number = 0;
  Atom name;
  std::shared_ptr<const struct ValueDetail> detail;
};

// Six significant digits, with no exponent.
std::string serialize_number(double number);

}  // namespace skiff::web::css
