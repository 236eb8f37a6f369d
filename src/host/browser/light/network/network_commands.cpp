// The commands that a NetworkInspector answers.
#include "base/net_error.h"
#include "base/strings.h"
#include "host/browser/light/network/cookie_commands.h"
#include "host/browser/light/network/network_inspector.h"
#include "host/net/site.h"

namespace skiff::browser {
namespace {

bool could_be_ours(std::string_view method) {
  return method.starts_with("Network.") || method.starts_with("Fetch.") ||
         is_one_of(method, {"IO.read", "IO.close", "Emulation.setUserAgentOverride", "LP.configureCDP",
                            "LP.getContentSignal", "Security.setIgnoreCertificateErrors"});
}

// The engine keeps the log, and shows pages their user agent, their connection and their images.
bool involves_engine(std::string_view method) {
  return is_one_of(method, {"Network.enable", "Network.disable", "Network.setExtraHTTPHeaders",
                            "Network.setUserAgentOverride", "Emulation.setUserAgentOverride",
                            "Network.emulateNetworkConditions", "Fetch.enable", "Fetch.disable"});
}

Task<> reply_with(const ClientLine& client, int64_t id, Task<Result<Json>> outcome) {
  client.reply(id, co_await outcome);
}

}  // namespace

bool NetworkInspector::serves_browser(std::string_view method) {
  return method.starts_with("Fetch.") ||
         is_one_of(method, {"IO.read", "IO.close", "Security.setIgnoreCertificateErrors"});
}

bool NetworkInspector::handle(const std::string& session_id, const cdp::Envelope& command,
                              const ClientLine::Deliver& deliver, std::string_view page_url) {
  if (!could_be_ours(command.method)) return false;
  std::shared_ptr<Session>& entry = sessions_[session_id];
  if (!entry) entry = std::make_shared<Session>(network_, ClientLine(std::string(command.session), deliver));
  const std::shared_ptr<Session> session = entry;
  const Json params = command.parse_params().value_or(Json());
  const int64_t id = command.id.value_or(0);

  if (auto later = answer_later(*session, command.method, params, page_url)) {
    session->replies.start(reply_with(session->client, id, std::move(*later)));
    return true;
  }
  const std::optional<Result<Json>> outcome = answer(*session, command.method, params, page_url);
  if (!outcome || (*outcome && cookies_ && involves_engine(command.method))) return false;
  session->client.reply(id, *outcome);
  return true;
}

std::optional<Result<Json>> NetworkInspector::answer(Session& session, std::string_view method,
                                                     const Json& params, std::string_view page_url) {
  if (method.starts_with("Fetch.")) return session.interception.handle(method, params);
  if (method == "IO.close" && holds_stream(params))
    return session.streams.close(params["handle"].string()).transform([] { return Json(); });
  if (!cookies_ && !method.starts_with("Security.")) return std::nullopt;
  if (auto outcome = session.overrides.handle(method, params)) return outcome;

  if (method == "Network.enable") {
    session.is_watching = true;
  } else if (method == "Network.disable") {
    session.is_watching = false;
    session.overrides.forget_network_settings();
  } else if (method == "Network.clearBrowserCache") {
    network_.clear_cache();
  } else if (method != "Network.setBypassServiceWorker") {  // No request ever goes to one.
    std::vector<std::string> urls{std::string(page_url)};
    for (const auto& [frame, url] : frame_urls_) urls.push_back(url);
    return handle_cookie_command(*cookies_, method, params, urls);
  }
  return Json();
}

std::optional<Task<Result<Json>>> NetworkInspector::answer_later(Session& session, std::string_view method,
                                                                 const Json& params,
                                                                 std::string_view page_url) {
  if (method == "Fetch.getResponseBody") return session.interception.get_response_body(params);
  if (method == "IO.read" && holds_stream(params)) return session.streams.read(params);
  if (!cookies_) return std::nullopt;
  if (method == "Network.loadNetworkResource") return load_resource(session, params, std::string(page_url));
  if (method == "LP.getContentSignal") return get_content_signal(session, std::string(page_url));
  return std::nullopt;
}

Task<Result<Json>> NetworkInspector::load_resource(Session& session, Json params, std::string page_url) {
  constexpr int max_redirects = 20;
  std::optional<url::Url> url = url::Url::parse(params["url"].string());
  if (!url) co_return fail(cdp::bad_params, "The url must be valid");
  if (!url->is_http()) co_return fail(cdp::bad_params, "Unsupported URL scheme");
  if (!params.contains("frameId"))
    co_return fail(cdp::bad_params, "Parameter frameId must be provided for frame targets");
  const url::Url page = url::Url::parse(page_url).value_or(url::Url());

  Result<net::Response> response = fail(net::cause::too_many_redirects, {});
  for (int hop = 0; hop <= max_redirects && url; ++hop) {
    using enum net::CookieAccess::Site;
    net::PageRequest request{
        .request = {.url = *url},
        .jar = cookies_,
        .uses_cookies = params["options"]["includeCredentials"].boolean() || page.origin() == url->origin(),
        .cookie_access = {.site = net::is_same_site(page, *url) ? Same : Cross},
        .cache_mode = params["options"]["disableCache"].boolean() ? "no-store" : "default"};
    session.overrides.apply(request);
    Result<net::Response> next = co_await network_.fetch(std::move(request));
    if (!next || !net::is_redirect(*next)) {
      response = std::move(next);
      break;
    }
    url = url::Url::parse(net::find_header(next->headers, "Location").value_or(""), &*url);
  }

  Json resource{{"success", response && response->status / 100 == 2}};
  if (response)
    resource.set("httpStatusCode", response->status).set("headers", headers_to_object(response->headers));
  if (resource["success"].boolean()) {
    resource.set("stream", session.streams.open(*response));
  } else {
    const NetError error =
        response ? NetError{"net::ERR_HTTP_RESPONSE_CODE_FAILURE", -379} : net_error_of(response.error());
    resource.set("netError", error.code).set("netErrorName", error.text);
  }
  co_return Json::object().set("resource", std::move(resource));
}

Task<Result<Json>> NetworkInspector::get_content_signal(const Session& session, std::string page_url) {
  const std::optional<url::Url> url = url::Url::parse(page_url);
  Json signals = Json::array();
  const bool is_available =
      session.overrides.obeys_robots().value_or(network_.options().obey_robots) && url && url->is_http();
  if (is_available) {
    const Result<const net::RobotsRules*> rules = co_await network_.robots_for(*url);
    if (!rules) co_return fail(cdp::internal_error, net::describe(rules.error()));
    for (const auto& [name, value] : (*rules)->content_signals)
      signals.push({{"name", name}, {"value", value}});
  }
  co_return Json{{"available", is_available}, {"contentSignals", std::move(signals)}};
}

}  // namespace skiff::browser
