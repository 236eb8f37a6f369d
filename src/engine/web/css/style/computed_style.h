#pragma once

#include <array>
#include <memory>

#include "engine/web/css/properties/property.h"
#include "engine/web/css/values/color.h"

namespace skiff::web::css {

class Variables;

// The computed value of every physical longhand; longhands.inc has their grammars. It never changes once an
// element has it, and elements share styles and parts of styles.
//
//   style[Property::width].to_px(containing_width)      // nothing for `auto`
//   style.keyword(Property::position) == "absolute"_atom
//
// Beyond resolving units: `display` is one keyword, blockified where CSS says so, without the -webkit-flex
// aliases; `float` and `clear` are physical; border widths are whole px, and 0 for a side with no style;
// `font-size` is px and `font-weight` a number; `line-height` is `normal`, a number or px; `opacity` is a
// number; each `font-family` is a String, or a Keyword if generic; attr() is a String; URLs are absolute.
class ComputedStyle {
 public:
  static const ComputedStyle& initial();
  // What an anonymous box gets: the parent's inherited values, and initial ones for the rest.
  static ComputedStyle inheriting_from(const ComputedStyle& parent);

  const Value& operator[](Property physical) const {
    const size_t slot = slot_of(physical);
    return (*groups_[slot / group_size])[slot % group_size];
  }
  // The empty atom for a value that is not one keyword.
  Atom keyword(Property physical) const {
    const Value& value = (*this)[physical];
    return value.kind == Value::Kind::Keyword ? value.name : Atom();
  }
  float number(Property physical) const { return static_cast<float>((*this)[physical].number); }
  // Resolves `currentcolor`.
  Color color(Property physical = Property::color) const;

  Atom display() const { return keyword(Property::display); }
  float font_size() const { return number(Property::font_size); }
  bool is_out_of_flow() const;

  void set(Property physical, Value value);
  // The most that any differing property calls for.
  Effect difference_from(const ComputedStyle& other) const;
  bool inherits_like(const ComputedStyle& other) const;

  // Null if there are no custom properties.
  std::shared_ptr<const Variables> variables;
  // They are its own, and not just its parent's.
  bool declares_variables = false;
  // How many times the default size the font is, while that size still depends on the family; else 0.
  float default_font_multiple = 1;
  // It has `inherit` for a property that is not inherited.
  bool inherits_explicitly = false;
  // Its `display` was inline-level before it was blockified, which decides its static position.
  bool was_inline = false;

 private:
  static constexpr size_t group_size = 16;
  static constexpr size_t inherited_groups = (inherited_count + group_size - 1) / group_size;
  static constexpr size_t group_count =
      inherited_groups + ((physical_count - inherited_count + group_size - 1) / group_size);
  using Group = std::array<Value, group_size>;

  static constexpr size_t slot_of(Property physical) {
    const size_t index = std::to_underlying(physical);
    return index < inherited_count ? index : index - inherited_count + (inherited_groups * group_size);
  }

  std::array<std::shared_ptr<Group>, group_count> groups_;
};

using StylePtr = std::shared_ptr<const ComputedStyle>;

}  // namespace skiff::web::css
