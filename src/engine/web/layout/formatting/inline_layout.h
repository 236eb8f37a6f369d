#pragma once

#include "engine/web/layout/formatting/floats.h"

// Breaks a block's inline content into lines. https://drafts.csswg.org/css-inline/
namespace skiff::web::layout {

// Adds the lines' fragments from `top` down, and returns where they end.
float layout_lines(Box& block, float top, const ContainingBlock& inner, Floats& floats,
                   FragmentBuilder& builder);
WidthRange inline_content_widths(Box& block);

}  // namespace skiff::web::layout
