#pragma once

#include "observe/snapshot.h"

namespace skiff::devtools {

// An element's ARIA role, or the role of Chromium's own that takes its place. Those begin with a capital.
std::string_view chromium_role_of(const observe::Snapshot& page, observe::NodeIndex index);
bool takes_name_from_content(std::string_view role);

}  // namespace skiff::devtools
