#include "host/serve/webdriver/endpoints.h"

#include "base/strings.h"
#include "host/serve/webdriver/capabilities.h"
#include "host/serve/webdriver/command.h"
#include "url/percent_encoding.h"

namespace skiff::serve::webdriver {
namespace {

// Where Selenium's own server has long been found.
constexpr std::string_view hub_prefix = "/wd/hub";

std::string_view without_hub(std::string_view path) {
  return path.substr(path.starts_with(hub_prefix) ? hub_prefix.size() : 0);
}

const Routes& all_routes() {
  static const Routes routes = [] {
    Routes joined;
    for (const auto group : {window_commands, element_commands, interaction_commands, action_commands,
                             script_commands, page_commands})
      std::ranges::copy(group(), std::back_inserter(joined));
    return joined;
  }();
  return routes;
}

std::optional<std::vector<std::string>> match_path(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> wanted = split(pattern, '/');
  const std::vector<std::string_view> given = split(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  std::vector<std::string> values;
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] == "*")
      values.push_back(url::percent_decode(given[i]));
    else if (wanted[i] != given[i])
      return std::nullopt;
  }
  return values;
}

Result<const Route*> find_route(std::string_view method, std::string_view path,
                                std::vector<std::string>& values) {
  bool has_other_method = false;
  for (const Route& route : all_routes()) {
    const size_t space = route.pattern.find(' ');
    auto matched = match_path(route.pattern.substr(space + 1), path);
    has_other_method |= matched.has_value();
    if (!matched || route.pattern.substr(0, space) != method) continue;
    values = std::move(*matched);
    return &route;
  }
  return refuse(has_other_method ? "unknown method" : "unknown command", concat(method, ' ', path));
}

}  // namespace

Result<std::string> Command::text(const char* name) const {
  if (!body[name].is_string()) return refuse("invalid argument", concat("'", name, "' must be a string"));
  return body[name].string();
}

bool Endpoints::serves(std::string_view path) {
  path = without_hub(path);
  return path == "/status" || path == "/session" || path.starts_with("/session/");
}

Task<HttpResponse> Endpoints::answer(std::string_view path, const HttpRequest& request) {
  Result<Json> outcome = co_await route(without_hub(path), request);
  co_return outcome ? value_response(std::move(*outcome)) : error_response(outcome.error());
}

Task<Result<Json>> Endpoints::route(std::string_view path, const HttpRequest& request) {
  Json body = request.method == "POST" ? Json::parse(request.body).value_or(Json()) : Json::object();
  if (!body.is_object()) co_return refuse("invalid argument", "the body must be a JSON object");
  if (lifecycle_.is_draining() && path == "/status")
    co_return Json{{"ready", false}, {"message", "Skiff is shutting down"}};
  if (lifecycle_.is_draining() && path == "/session")
    co_return refuse("session not created", "the server is shutting down");
  const bool has_room = session_count() < options_.max_connections;
  if (path == "/status" && request.method == "GET")
    co_return Json{{"ready", has_room}, {"message", has_room ? "Skiff is ready" : "Skiff is full"}};
  if (path == "/session" && request.method == "POST") {
    if (!has_room)
      co_return refuse("session not created",
                       "the server has as many sessions as --cdp-max-connections allows");
    co_return co_await open_session(body);
  }
  if (!path.starts_with("/session/")) co_return refuse("unknown method", concat(request.method, ' ', path));
  path.remove_prefix(std::string_view("/session/").size());
  const size_t slash = std::min(path.find('/'), path.size());
  const std::string id(path.substr(0, slash));
  if (!sessions_.contains(id))
    co_return refuse("invalid session id", "it has ended, or was idle for --http-session-timeout");
  if (slash < path.size())
    co_return co_await run_in_session(id, path.substr(slash + 1), request.method, std::move(body));
  if (request.method != "DELETE") co_return refuse("unknown method", "a session can only be deleted");
  sessions_.erase(id);
  co_return Json();
}

Task<Result<Json>> Endpoints::open_session(const Json& request) {
  const std::shared_ptr<driver::BrowserLink> link = CO_TRY(launcher_.link());
  const Json version = CO_TRY(cdp::Session(link->client, "").call("Browser.getVersion"));
  Json capabilities = CO_UNWRAP(match_capabilities(request, version["product"].string()));
  const auto session =
      std::make_shared<Session>(launcher_, options_.download_folder,
                                capabilities.set("userAgent", launcher_.network().options().user_agent));
  const Result<driver::Tab*> tab = co_await session->open_window();
  if (!tab) co_return refuse("session not created", tab.error().message);
  session->switch_to(**tab);
  const std::string id = to_ascii_lower(io::random_hex(16));
  sessions_[id].session = session;
  restart_idle_timer(id);
  co_return Json{{"sessionId", id}, {"capabilities", capabilities}};
}

void Endpoints::restart_idle_timer(const std::string& id) {
  const auto found = sessions_.find(id);
  if (found == sessions_.end() || options_.session_timeout_seconds == 0) return;
  found->second.idle.start(options_.session_timeout_seconds * 1000, [this, id] {
    // A running command holds the session too, and restarts this when it ends.
    if (sessions_.at(id).session.use_count() == 1) sessions_.erase(std::string(id));
  });
}

Task<Result<Json>> Endpoints::run_in_session(std::string id, std::string_view rest, std::string_view method,
                                             Json body) {
  const std::shared_ptr<Session> session = sessions_.at(id).session;
  const std::shared_ptr<void> on_exit(nullptr, [&](void*) { restart_idle_timer(id); });
  Command command{*session, {}, std::move(body)};
  const Route& route = *CO_UNWRAP(find_route(method, rest, command.path_values));
  const io::Semaphore::Permit turn = co_await session->turns().acquire();
  Result<Json> outcome = co_await route.run(command);
  co_await session->end_call();
  if (session->has_ended) sessions_.erase(id);
  co_return outcome;
}

}  // namespace skiff::serve::webdriver
