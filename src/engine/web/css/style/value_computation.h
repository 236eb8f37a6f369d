#pragma once

#include "engine/web/css/style/computed_style.h"
#include "url/url.h"

namespace skiff::web {
class Element;
}

// From specified values to computed ones. https://drafts.csswg.org/css-cascade/#computed
namespace skiff::web::css {

struct Computation {
  LengthContext lengths;
  // The rest is absent for initial values.
  const ComputedStyle* parent = nullptr;
  const Element* element = nullptr;
  const url::Url* base_url = nullptr;
};

// For `font-size`, `lengths.font_size` is the parent's.
Value compute_value(Property property, const Value& specified, const Computation& context);
const Value& computed_initial_value(Property property);

// What depends on several properties at once. `container_display` is that of the box that lays it out; empty
// for the root.
void adjust_style(ComputedStyle& style, Atom container_display);

}  // namespace skiff::web::css
