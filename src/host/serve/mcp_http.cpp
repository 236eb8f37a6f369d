#include "host/serve/mcp_http.h"

#include <unistd.h>

#include "base/strings.h"

namespace skiff::serve {
namespace {

constexpr size_t max_message_bytes = 16U << 20U;

HttpResponse json_response(int status, const Json& body) {
  return {status, {{"Content-Type", "application/json"}}, body.dump()};
}

HttpResponse rejection(int status, const Json& id, std::string_view reason) {
  return json_response(status, rpc::error(id, rpc::invalid_request, reason));
}

// Proxies route by these headers, so they must tell the truth about the body.
std::optional<Json> header_error(const net::Headers& headers, const Json& message) {
  const Json& id = message["id"];
  const auto revision = net::find_header(headers, "MCP-Protocol-Version");
  const std::string& named = revision_of(message);
  if (revision && !named.empty() && *revision != named)
    return rpc::error(id, rpc::header_mismatch, "The MCP-Protocol-Version header does not match the body");
  if (revision && !is_supported_revision(*revision) && message["method"].string() != "initialize")
    return unsupported_revision_error(id, *revision);

  const Json& params = message["params"];
  const Json& name = params[params.contains("uri") ? "uri" : "name"];
  for (const auto& [header, expected] :
       {std::pair("Mcp-Method", &message["method"]), std::pair("Mcp-Name", &name)})
    if (const auto given = net::find_header(headers, header); given && *given != expected->string())
      return rpc::error(id, rpc::header_mismatch, concat("The ", header, " header does not match the body"));
  return std::nullopt;
}

int status_of(const Json& message, const Json& reply) {
  const int64_t code = reply["error"]["code"].integer();
  if (code == rpc::unsupported_version) return 400;
  return code == rpc::method_not_found && !revision_of(message).empty() ? 404 : 200;
}

HttpResponse close_session(McpSessions& sessions, const std::string& id) {
  if (id.empty()) return rejection(400, {}, "DELETE needs an Mcp-Session-Id header");
  const Result<void> closed = sessions.close(id);
  if (closed) return {.status = 202};
  return rejection(id == "default" ? 405 : 404, {}, closed.error().message);
}

Task<HttpResponse> answer(McpSessions& sessions, const Access& access, HttpRequest request) {
  if (auto refusal = access.refusal(request)) co_return std::move(*refusal);
  std::string id(net::find_header(request.headers, "Mcp-Session-Id").value_or(""));
  if (request.method == "DELETE") co_return close_session(sessions, id);
  if (request.method != "POST")
    co_return HttpResponse{405, {{"Allow", "POST, DELETE"}}, "MCP messages are POSTed\n"};

  const Result<Json> message = Json::parse(request.body);
  if (!message)
    co_return json_response(400, rpc::error({}, rpc::parse_error, "Parse error: " + message.error().message));
  if (const auto error = header_error(request.headers, *message)) co_return json_response(400, *error);
  if (id.empty() && (*message)["method"].string() == "initialize") id = to_ascii_lower(io::random_hex(16));
  const auto session = sessions.open(id.empty() ? "default" : id);
  if (!session) {
    const ErrorKind kind = session.error().kind;
    const int status = kind == McpSessions::full ? 503 : 400;
    co_return rejection(kind == McpSessions::gone ? 404 : status, (*message)["id"], session.error().message);
  }

  const Json reply = co_await (*session)->handle(*message);
  HttpResponse response =
      reply.is_null() ? HttpResponse{.status = 202} : json_response(status_of(*message, reply), reply);
  if (!id.empty()) response.headers.emplace_back("Mcp-Session-Id", id);
  co_return response;
}

}  // namespace

Task<Result<void>> serve_mcp_on_http(McpSessions& sessions, const Access& access, int port) {
  CO_UNWRAP(access.validate());
  HttpServer server(max_message_bytes,
                    [&](HttpRequest request) { return answer(sessions, access, std::move(request)); });
  const int bound = CO_UNWRAP(server.listen(access.host, port));
  const std::string host = access.host.contains(':') ? concat("[", access.host, "]") : access.host;
  std::ignore =
      io::write_all(STDERR_FILENO, concat("MCP server listening on http://", host, ":", bound, "/mcp\n"));
  co_await io::Promise<>();
  co_return {};
}

}  // namespace skiff::serve
