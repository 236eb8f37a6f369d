#pragma once

#include "host/serve/access.h"
#include "host/serve/mcp_sessions.h"

namespace skiff::serve {

// Serves MCP's streamable HTTP transport until cancelled. Every reply is one JSON body.
Task<Result<void>> serve_mcp_on_http(McpSessions& sessions, const Access& access, int port);

}  // namespace skiff::serve
