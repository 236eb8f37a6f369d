#pragma once

#include <string>
#include <string_view>

#include "base/json.h"

// Digests are lower-case hexadecimal.
namespace skiff::store {

std::string sha256(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view message);
// Takes as long whichever byte differs.
bool digests_match(std::string_view a, std::string_view b);

// UTF-8 with sorted keys, no white space and the fewest escapes, so that equal values give equal bytes.
std::string canonical_json(const Json& value);

}  // namespace skiff::store
