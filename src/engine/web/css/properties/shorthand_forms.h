#pragma once

#include "engine/web/css/properties/shorthand.h"

// The few shapes that shorthands take, each with its way in and its way out.
namespace skiff::web::css {

struct ShorthandForm {
  decltype(Shorthand::expand) expand;
  decltype(Shorthand::serialize) serialize;
};

// Up to one value for each side or axis; a missing one copies its opposite.
extern const ShorthandForm sides_form;
extern const ShorthandForm any_order_form;
// A width, a style and a colour for several sides.
extern const ShorthandForm border_form;
extern const ShorthandForm radius_form;
extern const ShorthandForm list_style_form;
extern const ShorthandForm flex_form;
extern const ShorthandForm font_form;
// Comma-separated layers, each in any order.
extern const ShorthandForm layers_form;
// Values separated by slashes.
extern const ShorthandForm grid_lines_form;
extern const ShorthandForm grid_form;

Expansion initial_values(const Shorthand& shorthand);

}  // namespace skiff::web::css
