#pragma once

#include <string>

#include "observe/nodes.h"

namespace skiff::observe {

struct HtmlOptions {
  bool with_base = false;
  bool with_frames = false;
};

// The outerHTML of `root` in a light snapshot, less the `dropped` subtrees.
std::string to_html(const Snapshot& page, NodeIndex root, const NodeSet& dropped, const HtmlOptions& options);

}  // namespace skiff::observe
