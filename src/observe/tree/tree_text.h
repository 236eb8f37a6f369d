#pragma once

#include "observe/tree/outline.h"

namespace skiff::observe {

struct TreeText {
  std::string text;
  // Where to read on from, if lines were left out.
  std::optional<size_t> next_offset;
};

// A line per entry. Over `max_bytes` (0 is no cap) the lines that matter most are kept; `offset` skips that
// many of those.
TreeText to_tree_text(const Snapshot& page, const std::vector<OutlineEntry>& outline, size_t max_bytes,
                      size_t offset);

}  // namespace skiff::observe
