#pragma once

#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

// Wraps and orders a box's children as its formatting context needs them.
void add_anonymous_boxes(Box& box);

}  // namespace skiff::web::layout
