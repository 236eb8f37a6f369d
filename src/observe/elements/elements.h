#pragma once

#include "base/json.h"
#include "observe/aria/semantics.h"

// The JSON lists of a page's links, controls and forms.
namespace skiff::observe {

// `limit` 0 is no limit.
Json list_links(const Snapshot& page, size_t limit);
Json list_interactive_elements(const SemanticPage& page, NodeIndex root);
Json list_forms(const SemanticPage& page);
// `selector` is left out when empty.
Json node_details(const SemanticPage& page, NodeIndex index, std::string selector);

}  // namespace skiff::observe
