#pragma once

#include "host/serve/access.h"
#include "host/serve/mcp_sessions.h"

namespace skiff::serve {

struct McpHttpOptions {
  Access access;
  int port = 0;
  bool serves_metrics = true;
  io::Milliseconds drain_time = 0;
};

// Serves MCP's streamable HTTP transport until cancelled or drained. Every reply is one JSON body.
Task<Result<void>> serve_mcp_on_http(McpSessions& sessions, McpHttpOptions options);

}  // namespace skiff::serve
