#pragma once

#include "engine/web/layout/queries.h"

namespace skiff::web::layout {

// A node's four boxes, in the top viewport. Those of a node in several pieces surround them all.
struct BoxModel {
  Quad content;
  Quad padding;
  Quad border;
  Quad margin;
  // Of the border box, before transforms.
  Size size;
};

// Nothing if it is not rendered. A document's is its viewport.
std::optional<BoxModel> box_model_of(Node& node);

}  // namespace skiff::web::layout
