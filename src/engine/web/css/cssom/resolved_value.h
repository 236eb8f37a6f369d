#pragma once

#include "engine/web/css/style/style_engine.h"

namespace skiff::web::css {

// What getComputedStyle() shows. https://drafts.csswg.org/cssom/#resolved-values
Value resolved_value(Element& element, PseudoElement pseudo, const ComputedStyle& style, Property physical);

}  // namespace skiff::web::css
