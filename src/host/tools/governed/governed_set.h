#pragma once

#include "host/tools/tool_set.h"

// The tools that drive the user's visible browser under a policy, and log each call.
namespace skiff::tools::governed {

ToolSetFactory make_factory(bool allows_credential_entry);

}  // namespace skiff::tools::governed
