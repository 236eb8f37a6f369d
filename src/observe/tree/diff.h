#pragma once

#include <string>
#include <string_view>

namespace skiff::observe {

// The lines of two uncapped text trees of one document that were removed (`- `), added (`+ `) or altered (`~
// `), without their indent; empty if there are none. Past `max_bytes` (0 is no cap) a last line counts the
// rest, and removals are the first to go.
std::string diff_trees(std::string_view before, std::string_view after, size_t max_bytes);

}  // namespace skiff::observe
