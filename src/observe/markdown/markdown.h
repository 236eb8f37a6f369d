#pragma once

#include <string>

#include "observe/nodes.h"

namespace skiff::observe {

// The visible content of `root` in a flat snapshot, less the `dropped` subtrees.
std::string to_markdown(const Snapshot& page, NodeIndex root, const NodeSet& dropped, bool with_frames);

}  // namespace skiff::observe
