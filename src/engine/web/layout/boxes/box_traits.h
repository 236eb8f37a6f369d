#pragma once

#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

// Sets all of a box's traits that do not depend on its children.
void read_traits(Box& box);
// Sets those that do.
void read_children_traits(Box& box);

// The element whose `overflow` the viewport takes.
// https://drafts.csswg.org/css-overflow/#overflow-propagation
Element* viewport_overflow_source(const Document& document);

}  // namespace skiff::web::layout
