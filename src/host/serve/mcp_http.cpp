#include "host/serve/mcp_http.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/serve/lifecycle.h"
#include "host/serve/metrics.h"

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

Task<HttpResponse> answer_message(McpSessions& sessions, HttpRequest request) {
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

struct Server {
  Server(McpSessions& its_sessions, const McpHttpOptions& its_options)
      : sessions(its_sessions),
        options(its_options),
        lifecycle(options.drain_time),
        http(max_message_bytes, std::bind_front(&Server::answer, this)) {}

  Task<HttpResponse> answer(HttpRequest request) {
    if (lifecycle.is_draining()) sessions.stop_opening();
    // Messages may be posted to any path.
    const std::string_view page = is_one_of(request.method, {"GET", "HEAD"}) ? path_of(request) : "";
    if (auto probed = lifecycle.probe(page)) co_return std::move(*probed);
    if (auto refusal = options.access.refusal(request)) co_return std::move(*refusal);
    if (options.serves_metrics && page == "/metrics")
      co_return Metrics()
          .gauge("skiff_mcp_sessions", "Open MCP sessions, besides the default one.", sessions.count())
          .response(http, lifecycle.is_draining());
    co_return co_await answer_message(sessions, std::move(request));
  }

  McpSessions& sessions;
  const McpHttpOptions& options;
  Lifecycle lifecycle;
  HttpServer http;
};

}  // namespace

Task<Result<void>> serve_mcp_on_http(McpSessions& sessions, McpHttpOptions options) {
  const Access& access = options.access;
  CO_UNWRAP(access.validate());
  Server server(sessions, options);
  const int bound = CO_UNWRAP(server.http.listen(access.host, options.port));
  const std::string host = access.host.contains(':') ? concat("[", access.host, "]") : access.host;
  std::ignore =
      io::write_all(STDERR_FILENO, concat("MCP server listening on http://", host, ":", bound, "/mcp\n"));
  co_await server.lifecycle.await_end([&] { return server.http.is_idle() && sessions.count() == 0; });
  co_return {};
}

}  // namespace skiff::serve
