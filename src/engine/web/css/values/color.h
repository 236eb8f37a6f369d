#pragma once

#include "engine/web/css/syntax/token.h"
#include "engine/web/css/values/value.h"

// https://drafts.csswg.org/css-color/
namespace skiff::web::css {

// In sRGB, each from 0 to 1, not premultiplied.
struct Color {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;
};

// A Color value, the keyword `currentcolor`, or a function that keeps its own colour space.
std::optional<Value> parse_color(const Token& token);
Color resolve_color(const Value& value, const Color& current_color);
Value to_value(const Color& color);

}  // namespace skiff::web::css
