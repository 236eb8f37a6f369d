#pragma once

#include "observe/nodes.h"

namespace skiff::observe {

// Navigation, asides, dialogs, and the header and footer of the page itself.
bool is_shell(const Snapshot& page, NodeIndex index);

// Marks the shell under `root`, unless that is where most of the text is.
void drop_shell(const Snapshot& page, NodeIndex root, NodeSet& dropped);

// Whether a header or footer belongs to a section and not to the page.
bool is_in_section(const Snapshot& page, NodeIndex index);

}  // namespace skiff::observe
