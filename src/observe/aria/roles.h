#pragma once

#include <string_view>

#include "observe/snapshot.h"

namespace skiff::observe {

// An element's ARIA role: `generic` or `none` when it has no meaning of its own. A document's is RootWebArea.
// https://w3c.github.io/html-aam/#html-element-role-mappings
std::string_view role_of(const Snapshot& page, NodeIndex index);

inline bool is_meaningless_role(std::string_view role) { return role == "generic" || role == "none"; }
// Roles that a user operates.
bool is_widget_role(std::string_view role);
// https://w3c.github.io/aria/#namefromcontent, less rows and cells, whose content is read in its own right.
bool is_named_by_content(std::string_view role);

}  // namespace skiff::observe
