#pragma once

#include <string_view>

#include "base/json.h"

namespace skiff::process {

// Starts a user's script in a context that has no web platform. `params.api` is the source of a function that
// builds the script's globals on the natives here; docs/channel.md has the protocol.
void run_panda_script(const Json& params, std::string_view source);

}  // namespace skiff::process
