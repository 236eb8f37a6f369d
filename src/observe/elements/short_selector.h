#pragma once

#include <string>

#include "observe/snapshot.h"

namespace skiff::observe {

// A selector whose first match is this element of a light snapshot, with ` >>> ` for each shadow root or
// frame on the way. It prefers what outlasts a redesign: ids, test ids and names, then classes, then
// positions.
std::string short_selector(const Snapshot& light, NodeIndex element);

}  // namespace skiff::observe
