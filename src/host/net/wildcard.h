#pragma once

#include <string_view>

namespace skiff::net {

// Whether the pattern, in which `*` stands for any run of characters, matches the whole text.
bool matches_wildcard(std::string_view pattern, std::string_view text);

}  // namespace skiff::net
