#pragma once

#include "engine/web/layout/boxes/box.h"

namespace skiff::web::layout {

// Builds again the boxes of what the style engine has marked, and clears the marks. Returns the root
// element's box, if it has one. https://drafts.csswg.org/css-display/#box-generation
Box* update_boxes(Document& document);

}  // namespace skiff::web::layout
