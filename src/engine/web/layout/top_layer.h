#pragma once

#include "engine/web/dom/element.h"

// Modal dialogs and open popovers are stacked in the order in which they were shown.
// https://drafts.csswg.org/css-position-4/#top-layer
namespace skiff::web::layout {

struct TopLayerOrder final : js::Cell {
  uint64_t order = 0;
};

inline void move_to_front_of_top_layer(Element& element) {
  static uint64_t last = 0;
  element.supplement<TopLayerOrder>().order = ++last;
}

}  // namespace skiff::web::layout
