#pragma once

#include "base/json.h"

// The protocol as the npm package `devtools-protocol` describes it; scripts/protocol/generate.js reads that.
namespace skiff::cdp {

// Refuses, in Chromium's words, a required parameter that is missing and any that has the wrong type.
// Parameters and methods that the protocol does not know pass.
Result<void> check_parameters(std::string_view method, const Json& params);

// What /json/protocol serves.
std::string_view protocol_description();

}  // namespace skiff::cdp
