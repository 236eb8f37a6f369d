#include "engine/web/css/style/computed_style.h"

#include "engine/web/css/style/value_computation.h"
#include "engine/web/css/style/variables.h"

namespace skiff::web::css {

const ComputedStyle& ComputedStyle::initial() {
  static const ComputedStyle& style = *[] {
    auto* made = new ComputedStyle;
    for (auto& group : made->groups_) group = std::make_shared<Group>();
    for (size_t i = 0; i < physical_count; ++i)
      made->set(static_cast<Property>(i), computed_initial_value(static_cast<Property>(i)));
    for (const Property width : {Property::border_top_width, Property::border_right_width,
                                 Property::border_bottom_width, Property::border_left_width})
      made->set(width, Value::px(0));
    return made;
  }();
  return style;
}

ComputedStyle ComputedStyle::inheriting_from(const ComputedStyle& parent) {
  ComputedStyle style;
  for (size_t i = 0; i < group_count; ++i)
    style.groups_[i] = (i < inherited_groups ? parent : initial()).groups_[i];
  style.variables = parent.variables;
  style.default_font_multiple = parent.default_font_multiple;
  return style;
}

Color ComputedStyle::color(Property physical) const {
  return resolve_color((*this)[physical], resolve_color((*this)[Property::color], {}));
}

bool ComputedStyle::is_out_of_flow() const {
  return keyword(Property::position) == "absolute"_atom || keyword(Property::position) == "fixed"_atom;
}

void ComputedStyle::set(Property physical, Value value) {
  if ((*this)[physical] == value) return;
  std::shared_ptr<Group>& group = groups_[slot_of(physical) / group_size];
  if (group.use_count() > 1) group = std::make_shared<Group>(*group);
  (*group)[slot_of(physical) % group_size] = std::move(value);
}

Effect ComputedStyle::difference_from(const ComputedStyle& other) const {
  Effect most = Effect::None;
  for (size_t i = 0; i < physical_count; ++i) {
    const auto property = static_cast<Property>(i);
    const size_t group = slot_of(property) / group_size;
    if (groups_[group] != other.groups_[group] && (*this)[property] != other[property])
      most = std::max(most, effect_of(property));
  }
  return most;
}

bool ComputedStyle::inherits_like(const ComputedStyle& other) const {
  for (size_t i = 0; i < inherited_groups; ++i)
    if (groups_[i] != other.groups_[i] && *groups_[i] != *other.groups_[i]) return false;
  return variables == other.variables || (variables && other.variables && *variables == *other.variables);
}

}  // namespace skiff::web::css
