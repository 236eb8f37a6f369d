#pragma once

#include "engine/web/layout/fragment.h"

namespace skiff::web::layout {

// The offsets that a fragment can scroll to. Those to the left are negative, from right to left.
Rect scroll_range(const Fragment& fragment);
// What scrollWidth and scrollHeight measure.
Size scrollable_size(const Fragment& fragment);
// Rounds and clamps it, and queues the events. False if nothing moved.
bool set_scroll_offset(const Fragment& fragment, Point offset);

}  // namespace skiff::web::layout
