#pragma once

#include "host/serve/mcp.h"

namespace skiff::serve {

// Serves one message per line. At the end of input it finishes the requests that it has, and returns.
Task<Result<void>> serve_mcp_on_stdio(McpSession& session);

}  // namespace skiff::serve
