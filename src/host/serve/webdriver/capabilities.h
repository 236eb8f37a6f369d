#pragma once

#include "base/json.h"

// https://w3c.github.io/webdriver/#capabilities
namespace skiff::serve::webdriver {

// The first alternative in a New Session request that Skiff can meet, with the defaults filled in.
Result<Json> match_capabilities(const Json& request, const std::string& product);
// Copies the timeouts that `given` has.
Result<void> update_timeouts(Json& timeouts, const Json& given);

}  // namespace skiff::serve::webdriver
