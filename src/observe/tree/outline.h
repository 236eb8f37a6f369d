#pragma once

#include <vector>

#include "observe/aria/semantics.h"

namespace skiff::observe {

// What goes first when the tree is over its budget is last here.
enum class Priority : uint8_t { Urgent, Heading, Control, Text, Peripheral };

struct OutlineEntry {
  NodeIndex node = no_node;
  uint32_t parent = no_node;  // an entry
  // A list, a row or a landmark has no line of its own, but lines that are left out are counted under it.
  bool is_printed = true;
  Priority priority = Priority::Text;
  // For text, the name is the text, with any that it runs on into.
  Semantics semantics;
};

struct OutlineOptions {
  bool prune = true;
  bool interactive_only = false;
  size_t max_depth = SIZE_MAX;  // DOM levels below the root
};

// The semantic tree in pre-order. Its first entry is `root`.
std::vector<OutlineEntry> build_outline(const SemanticPage& page, NodeIndex root,
                                        const OutlineOptions& options);

}  // namespace skiff::observe
