#pragma once

#include "engine/web/css/style/computed_style.h"
#include "engine/web/layout/geometry.h"

// https://drafts.csswg.org/css-transforms-2/#ctm
namespace skiff::web::layout {

// Of `transform` alone.
Matrix matrix_of(const css::Value& functions, Size box);
Point transform_origin_of(const css::ComputedStyle& style, Size box);
// All the transform properties, about their origin.
Matrix transform_of(const css::ComputedStyle& style, Size box);

}  // namespace skiff::web::layout
