#pragma once

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {

// Both remember their results until the box is built again. They recurse as deep as the box tree, which the
// style engine bounds.
FragmentPtr layout_box(Box& box, Constraints constraints);
// Of the content box.
WidthRange content_widths(Box& box);

// Each formatting context's own.
FragmentPtr layout_flow(Box& box, const Constraints& constraints);
FragmentPtr layout_flex(Box& box, const Constraints& constraints);
FragmentPtr layout_grid(Box& box, const Constraints& constraints);
FragmentPtr layout_table(Box& box, const Constraints& constraints);
WidthRange flow_content_widths(Box& box);
WidthRange flex_content_widths(Box& box);
WidthRange grid_content_widths(Box& box);
WidthRange table_content_widths(Box& box);

// The containing block for children's contributions: it has no width, and a height only if that is a length.
ContainingBlock containing_block_for_measuring(Box& box);

}  // namespace skiff::web::layout
