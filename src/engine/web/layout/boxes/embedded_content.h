#pragma once

#include "engine/web/layout/boxes/box.h"

// Elements that CSS alone does not describe: replaced elements, form controls and line breaks.
// https://html.spec.whatwg.org/#rendering
namespace skiff::web::layout {

void read_element_traits(Box& box);

struct ShownText {
  std::string text;
  bool is_placeholder = false;
};
// What a control, or an image that is missing, shows instead of children.
std::optional<ShownText> text_shown_by(const Box& box);

}  // namespace skiff::web::layout
