#pragma once

#include "engine/web/css/style/style_engine.h"

namespace skiff::web {

// What layout made of a property that getComputedStyle() reports that way. Nothing if the computed value
// stands, in which case no layout is run for it either. https://drafts.csswg.org/cssom/#resolved-values
std::optional<css::Value> used_value(Element& element, css::PseudoElement pseudo,
                                     const css::ComputedStyle& style, css::Property property);

}  // namespace skiff::web
