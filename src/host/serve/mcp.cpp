#include "host/serve/mcp.h"

#include "base/strings.h"
#include "base/version.h"
#include "host/tools/call.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/schema.h"

namespace skiff::serve {
namespace {

// Newest first. The first has no handshake: each request names it.
constexpr std::array<std::string_view, 5> revisions{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26",
                                                    "2024-11-05"};
constexpr io::Milliseconds listing_lifetime = 3600000;

struct Resource {
  std::string_view uri;
  std::string_view name;
  std::string_view type;
  // An LP.dump format, or empty for the guide.
  std::string_view format;
};

constexpr auto resources = std::to_array<Resource>({
    {"mcp://page/html", "The current page as HTML", "text/html", "html"},
    {"mcp://page/markdown", "The current page as Markdown", "text/markdown", "markdown"},
    {"mcp://skill/pandascript", "How to write a PandaScript", "text/markdown", ""},
});

Json server_info() { return {{"name", "skiff"}, {"title", "Skiff"}, {"version", version()}}; }
Json capabilities() { return {{"tools", Json::object()}, {"resources", Json::object()}}; }
Json revision_list() { return Json::Array(revisions.begin(), revisions.end()); }

// `lifetime` is how long a client may keep the result, for the results that have one.
Json success(const Json& request, Json result, std::optional<io::Milliseconds> lifetime = {}) {
  if (revision_of(request) == revisions.front() || request["method"].string() == "server/discover") {
    result.set("resultType", "complete");
    result.set("_meta", {{"io.modelcontextprotocol/serverInfo", server_info()}});
    if (lifetime) result.set("ttlMs", *lifetime);
    if (lifetime) result.set("cacheScope", *lifetime > 0 ? "public" : "private");
  }
  return {{"jsonrpc", "2.0"}, {"id", request["id"]}, {"result", std::move(result)}};
}

Json initialize(const Json& params, const tools::ToolSet& set) {
  const std::string& asked = params["protocolVersion"].string();
  const bool is_known = is_supported_revision(asked) && asked != revisions.front();
  return {{"protocolVersion", is_known ? std::string_view(asked) : revisions[1]},
          {"capabilities", capabilities()},
          {"serverInfo", server_info()},
          {"instructions", set.instructions()}};
}

std::optional<Json> listing(std::string_view method, const tools::ToolSet& set) {
  Json items = Json::array();
  if (method == "tools/list") return Json{{"tools", set.list()}};
  if (method == "resources/list") {
    for (const Resource& resource : resources)
      if (set.has_resources())
        items.push({{"uri", resource.uri}, {"name", resource.name}, {"mimeType", resource.type}});
    return Json{{"resources", std::move(items)}};
  }
  if (method == "resources/templates/list") return Json{{"resourceTemplates", std::move(items)}};
  if (method != "server/discover") return std::nullopt;
  return Json{{"supportedVersions", revision_list()},
              {"capabilities", capabilities()},
              {"instructions", set.instructions()}};
}

Json tool_result(tools::ToolResult reply) {
  Json content = Json::array();
  for (const tools::Image& image : reply.images)
    content.push({{"type", "image"}, {"data", base64_encode(image.bytes)}, {"mimeType", image.type}});
  if (!reply.text.empty() || reply.images.empty())
    content.push({{"type", "text"}, {"text", std::move(reply.text)}});
  Json result{{"content", std::move(content)}, {"isError", reply.is_error}};
  if (!reply.structured.is_null()) result.set("structuredContent", std::move(reply.structured));
  return result;
}

bool is_valid_id(const Json& id) { return id.is_string() || id.is_integer(); }

}  // namespace

Json rpc::error(const Json& id, int code, std::string_view message) {
  return {{"jsonrpc", "2.0"},
          {"id", is_valid_id(id) ? id : Json()},
          {"error", {{"code", code}, {"message", message}}}};
}

bool is_supported_revision(std::string_view revision) { return std::ranges::contains(revisions, revision); }

Json unsupported_revision_error(const Json& id, std::string_view revision) {
  Json reply = rpc::error(id, rpc::unsupported_version, "Unsupported protocol version");
  reply.find("error")->set("data", {{"requested", revision}, {"supported", revision_list()}});
  return reply;
}

const std::string& revision_of(const Json& message) {
  return message["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"].string();
}

Task<Json> McpSession::handle(Json message) {
  if (message.items().empty()) co_return co_await handle_one(std::move(message));
  Json replies;
  for (const Json& item : message.items()) {
    Json reply = co_await handle_one(item);
    if (!reply.is_null()) replies.push(std::move(reply));
  }
  co_return replies;
}

Task<Json> McpSession::handle_one(Json message) {
  last_used_ = io::now();
  const std::string& method = message["method"].string();
  if (method.empty() && (message.contains("result") || message.contains("error"))) co_return Json();
  if (method.empty() || (message.contains("id") && !is_valid_id(message["id"])))
    co_return rpc::error(message["id"], rpc::invalid_request,
                         "Invalid request: expected a method, and a string or integer id");
  if (method == "notifications/cancelled")
    for (const Running* request : running_)
      if (request->id == message["params"]["requestId"]) request->reply.resolve(Json());
  if (!message.contains("id")) co_return Json();

  // Whoever resolves the promise first decides the reply, and leaving this scope stops the work.
  const Running request{message["id"]};
  running_.insert(&request);
  const std::shared_ptr<void> on_exit(nullptr, [&](void*) {
    running_.erase(&request);
    last_used_ = io::now();
  });
  Task<> work = io::resolve_with(request.reply, answer(message));
  work.start();
  Json reply = co_await request.reply;
  if (!reply.is_string()) co_return reply;
  if (method != "tools/call") co_return rpc::error(request.id, rpc::invalid_request, reply.string());
  co_return success(message, tool_result(tools_->cancelled(reply.string())));
}

void McpSession::cancel_all(std::string_view reason) {
  for (const Running* request : running_) request->reply.resolve(reason);
}

Task<Json> McpSession::answer(Json request) {
  const std::string& method = request["method"].string();
  const std::string& revision = revision_of(request);
  if (!revision.empty() && !is_supported_revision(revision))
    co_return unsupported_revision_error(request["id"], revision);
  if (method == "tools/call") co_return co_await call_tool(request);
  if (method == "resources/read") co_return co_await read_resource(request);
  if (method == "initialize") co_return success(request, initialize(request["params"], *tools_));
  if (method == "ping") co_return success(request, Json::object());
  if (auto listed = listing(method, *tools_))
    co_return success(request, std::move(*listed), listing_lifetime);
  co_return rpc::error(request["id"], rpc::method_not_found, concat("Method not found: ", method));
}

Task<Json> McpSession::call_tool(const Json& request) {
  const std::string& name = request["params"]["name"].string();
  if (!tools_->has(name))
    co_return rpc::error(request["id"], rpc::invalid_params, concat("Unknown tool: ", name));
  tools::ToolResult reply = co_await tools_->call(name, request["params"]["arguments"]);
  co_return success(request, tool_result(std::move(reply)));
}

Task<Json> McpSession::read_resource(const Json& request) {
  const std::string& uri = request["params"]["uri"].string();
  const auto* resource = std::ranges::find(resources, uri, &Resource::uri);
  if (resource == resources.end() || !tools_->has_resources())
    co_return rpc::error(request["id"], rpc::invalid_request, concat("Unknown resource: ", uri));
  const std::vector<tools::Tool>& all = tools::default_tools();
  tools::Reply reply(tools::script_guide(all));
  if (!resource->format.empty())
    reply = co_await tools::call_tool(*std::ranges::find(all, resource->format, &tools::Tool::name),
                                      browsing_, {{"maxBytes", 0}});
  if (reply.is_error) co_return rpc::error(request["id"], rpc::no_page, reply.text);
  const Json content{{"uri", uri}, {"mimeType", resource->type}, {"text", std::move(reply.text)}};
  co_return success(request, {{"contents", Json::Array{content}}}, 0);
}

}  // namespace skiff::serve
