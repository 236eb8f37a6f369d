#pragma once

#include "engine/devtools/protocol.h"

namespace skiff::devtools {

// The reply to a command with `query`, `caseSensitive` and `isRegex`: the lines that match. Call it in a
// realm.
Json search_lines(std::string_view text, const Json& params);

}  // namespace skiff::devtools
