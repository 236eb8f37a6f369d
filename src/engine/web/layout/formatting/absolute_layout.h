#pragma once

#include "engine/web/layout/fragment.h"

namespace skiff::web::layout {

// Lays out the box that a placeholder stands for. `offset`, `area` and the result are in the coordinates of
// the fragment that contains it. https://drafts.csswg.org/css-position/#abspos-layout
Fragment::Child layout_absolute(const Fragment& placeholder, Point offset, const Rect& area, bool is_rtl);

}  // namespace skiff::web::layout
