#pragma once

#include <optional>
#include <string_view>

namespace skiff::net {

// Seconds since 1970.
using UnixTime = double;

UnixTime current_time();

// Reads the dates of cookies, and thereby every form of HTTP date.
std::optional<UnixTime> parse_date(std::string_view text);

}  // namespace skiff::net
