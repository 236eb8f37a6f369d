#pragma once

#include <span>

namespace skiff::web::layout {

// A flex item along the main axis. Sizes are of the border box.
struct FlexLength {
  float base = 0;
  float min = 0;
  float max = 0;
  // Its border and padding, and its margins.
  float frame = 0;
  float margins = 0;
  float grow = 0;
  float shrink = 1;
  // The hypothetical size at first, and the final one after.
  float size = 0;
  bool is_frozen = false;
};

// https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths
void resolve_flexible_lengths(std::span<FlexLength> line, float room);

}  // namespace skiff::web::layout
