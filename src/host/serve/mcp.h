#pragma once

#include "host/tools/tool_set.h"

// The Model Context Protocol, apart from its transports. https://modelcontextprotocol.io/specification
namespace skiff::serve {

namespace rpc {
inline constexpr int parse_error = -32700;
inline constexpr int invalid_request = -32600;
inline constexpr int method_not_found = -32601;
inline constexpr int invalid_params = -32602;
inline constexpr int no_page = -32604;
inline constexpr int header_mismatch = -32020;
inline constexpr int unsupported_version = -32022;

Json error(const Json& id, int code, std::string_view message);
}  // namespace rpc

bool is_supported_revision(std::string_view revision);
Json unsupported_revision_error(const Json& id, std::string_view revision);
// The revision that a request names, as requests do from 2026-07-28 on.
const std::string& revision_of(const Json& message);

// A browsing session and the requests that are running in it.
class McpSession {
 public:
  McpSession(tools::Environment& environment, std::string id, std::optional<tools::StateFiles> files,
             tools::ToolSetFactory make_tools = tools::make_default_set)
      : browsing_(environment, std::move(id), std::move(files)),
        make_tools_(std::move(make_tools)),
        tools_(make_tools_(browsing_)) {}

  tools::Session& browsing() { return browsing_; }
  const tools::ToolSetFactory& tool_set_factory() const { return make_tools_; }
  // The reply to a message or a batch; null when there is none.
  Task<Json> handle(Json message);
  // Running requests end with Cancelled.
  void cancel_all(std::string_view reason);
  io::Milliseconds idle_time() const { return running_.empty() ? io::now() - last_used_ : 0; }

 private:
  struct Running {
    Json id;
    io::Promise<Json> reply;
  };

  Task<Json> handle_one(Json message);
  Task<Json> answer(Json request);
  Task<Json> call_tool(const Json& request);
  Task<Json> read_resource(const Json& request);

  tools::Session browsing_;
  tools::ToolSetFactory make_tools_;
  std::unique_ptr<tools::ToolSet> tools_;
  std::set<const Running*> running_;
  io::Milliseconds last_used_ = io::now();
};

}  // namespace skiff::serve
