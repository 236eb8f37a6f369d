#pragma once

#include "base/json.h"
#include "observe/tree/outline.h"

namespace skiff::observe {

// Each node has its whole XPath, so the outline must have a bounded depth.
inline constexpr size_t max_json_tree_depth = 512;

Json to_tree_json(const Snapshot& page, const std::vector<OutlineEntry>& outline);

}  // namespace skiff::observe
