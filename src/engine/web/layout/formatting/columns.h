#pragma once

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {

// Content is laid out as one column, and then cut between the container's own lines or children. A child is
// never split. https://drafts.csswg.org/css-multicol/
struct Columns {
  static Columns of(const Box& box, float available);
  // The container's content widths, from one column's.
  static WidthRange widen(const Box& box, WidthRange column);

  // Moves the children into columns of about equal height, which it returns.
  float distribute(std::vector<Fragment::Child>& children, float top, float height) const;

  int count = 1;
  float width = 0;
  float gap = 0;
};

}  // namespace skiff::web::layout
