#pragma once

#include "observe/nodes.h"

namespace skiff::observe {

// Reader mode: marks everything under `root` but its main content and that content's title. It marks nothing
// and returns false when the page has too little prose to tell.
bool drop_clutter(const Snapshot& page, NodeIndex root, NodeSet& dropped);

}  // namespace skiff::observe
