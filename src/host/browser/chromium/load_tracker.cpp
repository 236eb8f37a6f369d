#include "host/browser/chromium/load_tracker.h"

#include "base/strings.h"
#include "host/net/message.h"

namespace skiff::browser {
namespace {

constexpr io::Milliseconds idle_time = 500;
constexpr io::Milliseconds settle_time = 100;
// How long to expect the next event when one process of Chromium has handed work to another.
constexpr io::Milliseconds handover_time = 700;
constexpr std::string_view empty_error_response = "net::ERR_HTTP_RESPONSE_CODE_FAILURE";

constexpr auto net_error_causes = std::to_array<std::pair<std::string_view, ErrorKind>>({
    {"PROXY", net::cause::proxy},
    {"TUNNEL", net::cause::proxy},
    {"NAME_", net::cause::resolve_host},
    {"CONNECTION_REFUSED", net::cause::connect},
    {"UNREACHABLE", net::cause::connect},
    {"DISCONNECTED", net::cause::connect},
    {"ERR_CERT", net::cause::tls},
    {"SSL", net::cause::tls},
    {"TIMED_OUT", net::cause::timed_out},
    {"EMPTY_RESPONSE", net::cause::empty_response},
    {"LENGTH_MISMATCH", net::cause::truncated},
    {"INCOMPLETE", net::cause::truncated},
    {"TRUNCATED", net::cause::truncated},
    {"ERR_CONNECTION", net::cause::connection_lost},
    {"DECODING", net::cause::bad_encoding},
    {"TOO_MANY_REDIRECTS", net::cause::too_many_redirects},
    {"INVALID_URL", net::cause::invalid_url},
    {"URL_SCHEME", net::cause::unsupported_protocol},
    {"FILE_", net::cause::unreadable_file},
    {"RESPONSE", net::cause::bad_response},
    {"ABORTED", ErrorKind{"Aborted"}},
});

std::string header_of(const Json& response, std::string_view name) {
  for (const auto& [key, value] : response["headers"].members())
    if (equals_ignoring_case(key, name)) return replace_all(value.string(), "\n", ", ");
  return {};
}

std::string challenge_in(const Json& response) {
  if (is_one_of(header_of(response, "x-amzn-waf-action"), {"challenge", "captcha"})) return "aws_waf";
  if (header_of(response, "cf-mitigated") == "challenge") return "cloudflare";
  return header_of(response, "x-vercel-mitigated") == "challenge" ? "vercel" : "";
}

Json counts_of(const std::map<std::string, int>& counts, std::initializer_list<const char*> names) {
  Json object = Json::object();
  for (const char* name : names) object.set(name, counts.contains(name) ? counts.at(name) : 0);
  return object;
}

}  // namespace

std::string explain_net_error(std::string_view error) {
  for (const auto& [part, cause] : net_error_causes)
    if (error.contains(part)) return concat(cause.name, ": ", error);
  return concat(net::cause::other.name, ": ", error);
}

// An error status with no body is a page to us, though Chromium calls it a failure.
std::string LoadTracker::explain_failure(std::string_view net_error) const {
  if (net_error == empty_error_response || net_error == "net::ERR_INVALID_AUTH_CREDENTIALS") return {};
  if (const auto url = url::Url::parse(requested_url_); url && proxy && net_error.contains("SOCKS"))
    if (const std::optional<Error> failure = proxy->failure_of(*url)) return net::describe(*failure);
  return net_error.contains("BLOCKED_BY_CLIENT") && !known_failure_.empty() ? known_failure_
                                                                            : explain_net_error(net_error);
}

void LoadTracker::on_event(std::string_view method, const Json& params) {
  const io::Milliseconds now = io::now();
  if (!in_flight_.empty()) last_busy_ = now;
  if (in_flight_.size() > 2) last_crowded_ = now;
  if (method == "Runtime.exceptionThrown") ++report_.script_errors;
  if (method.starts_with("Page.")) on_page_event(method, params);
  if (method.starts_with("Network.")) on_network_event(method, params);
  changes_.notify();
}

// An action begins with the first command after the page was last read or loaded.
void LoadTracker::on_command(std::string_view method) {
  if (method == "LP.wait") return;
  if (method.starts_with("LP.") || method == "Page.navigate")
    action_began_.reset();
  else if (!action_began_)
    action_began_ = io::now();
}

void LoadTracker::set_frame(const Json& frame) {
  loader_ = frame["loaderId"].string();
  shows_error_page_ = frame.contains("unreachableUrl");
  url_ = shows_error_page_ ? frame["unreachableUrl"].string()
                           : frame["url"].string() + frame["urlFragment"].string();
  if (!url_.contains(':') || url_ == ":") url_ = "about:blank";
}

void LoadTracker::on_page_event(std::string_view method, const Json& params) {
  const std::string& frame = (params.contains("frame") ? params["frame"]["id"] : params["frameId"]).string();
  if (method == "Page.frameDetached")
    std::erase_if(in_flight_, [&](const auto& entry) { return entry.second.frame == frame; });
  if (method == "Page.windowOpen" || method == "Page.frameRequestedNavigation")
    expected_until_ = io::now() + handover_time;
  if (is_one_of(method, {"Page.frameNavigated", "Page.navigatedWithinDocument", "Page.downloadWillBegin"}))
    expected_until_ = 0;
  if (frame != main_frame_) return;

  if (method == "Page.frameNavigated") {
    set_frame(params["frame"]);
    report_ = std::exchange(next_report_, {});
    is_navigating_ = is_parsed_ = is_loaded_ = false;
    last_busy_ = last_crowded_ = io::now();
    std::erase_if(in_flight_, [this](const auto& entry) { return entry.second.loader != loader_; });
    if (document_request_ != loader_) document_.end({});
  } else if (method == "Page.navigatedWithinDocument") {
    url_ = params["url"].string();
  } else if (method == "Page.frameStartedLoading") {
    is_navigating_ = true;
  } else if (method == "Page.frameStoppedLoading") {
    is_navigating_ = false;
    is_parsed_ = is_loaded_ = true;
  } else if (method == "Page.lifecycleEvent") {
    is_parsed_ |= params["name"].string() == "DOMContentLoaded";
    is_loaded_ |= params["name"].string() == "load";
    return;
  }
  last_activity_ = io::now();
}

bool LoadTracker::is_main_document(const Request& request) const {
  return request.type == "document" && request.frame == main_frame_;
}

void LoadTracker::on_network_event(std::string_view method, const Json& params) {
  const std::string& id = params["requestId"].string();
  if (method == "Network.requestWillBeSent") {
    Request request{params["request"]["url"].string(), to_ascii_lower(params["type"].string()),
                    params["frameId"].string(), params["loaderId"].string(), io::now()};
    if (is_main_document(request)) {
      is_navigating_ = true;
      next_report_ = {};
      requested_url_ = request.url;
    }
    // Streams never end, and a worker's script ends in the worker's own target.
    if (request.type != "eventsource" && !request.loader.empty() && !request.url.ends_with("/favicon.ico"))
      in_flight_[id] = std::move(request);
    return;
  }
  const auto request = in_flight_.find(id);
  if (request == in_flight_.end()) return;
  if (method == "Network.responseReceived") {
    if (is_main_document(request->second)) document_request_ = id;
    on_response(request->second, params["response"]);
  }
  if (method == "Network.loadingFailed") on_failure(id, request->second, params);
  if (method == "Network.loadingFinished" && id == document_request_) document_.end({});
  if (method != "Network.loadingFailed" && method != "Network.loadingFinished") return;
  last_activity_ = io::now();
  in_flight_.erase(request);
}

void LoadTracker::on_response(const Request& request, const Json& response) {
  if (is_main_document(request)) {
    next_report_.response = response;
    document_.begin();
    return;
  }
  const int64_t status = response["status"].integer();
  if (status == 403 || status == 429) ++report_.blocked[request.type];
  if (status >= 400) ++report_.failed[request.type];
  if (std::string challenge = challenge_in(response); !challenge.empty())
    report_.resource_challenge = std::move(challenge);
}

void LoadTracker::on_failure(const std::string& id, const Request& request, const Json& params) {
  const bool was_cancelled = params["canceled"].boolean();
  if (!is_main_document(request)) {
    if (!was_cancelled) ++report_.failed[request.type];
    return;
  }
  std::string cause = was_cancelled ? "" : explain_failure(params["errorText"].string());
  if (id == document_request_)
    document_.end(std::move(cause));
  else
    next_report_.navigate_error = std::move(cause);
  if (was_cancelled && id != loader_) is_navigating_ = false;
}

std::string LoadTracker::describe_requests(io::Milliseconds since) const {
  std::vector<std::string_view> urls;
  for (const auto& [id, request] : in_flight_)
    if (request.started >= since) urls.push_back(std::string_view(request.url).substr(0, 200));
  if (urls.empty()) return {};
  const size_t count = urls.size();
  urls.resize(std::min<size_t>(count, 3));
  return concat(count, count == 1 ? " request" : " requests", " in flight (", join(urls, ", "), ")");
}

std::string LoadTracker::obstacle(std::string_view state, io::Milliseconds since) const {
  if (is_navigating_) return "a navigation has had no response yet";
  const bool settling = state == "settled";
  const std::string requests =
      describe_requests(settling && is_loaded_ ? std::min(action_began_.value_or(since), since) : 0);
  if (state == "domcontentloaded" ? !is_parsed_ : !is_loaded_)
    return requests.empty() ? "the document is still loading" : requests;
  if (state == "domcontentloaded" || state == "load") return {};

  const bool tolerates_two = state == "networkalmostidle";
  if (tolerates_two ? in_flight_.size() > 2 : !requests.empty()) return requests;
  const io::Milliseconds idle_from = (tolerates_two ? last_crowded_ : last_busy_) + idle_time;
  const io::Milliseconds quiet_from =
      settling ? std::max(std::max(since, last_activity_) + settle_time, expected_until_) : idle_from;
  return io::now() < quiet_from ? "the network has only just gone quiet" : "";
}

std::string LoadTracker::header(std::string_view name) const { return header_of(report_.response, name); }

Json LoadTracker::status() const {
  Json status{{"url", url_}};
  if (!report_.response.is_null()) status.set("httpStatus", report_.response["status"]);
  if (!report_.navigate_error.empty()) status.set("navigateError", report_.navigate_error);
  if (const std::string found = challenge_in(report_.response); !found.empty())
    status.set("botChallenge", found);
  if (!report_.resource_challenge.empty()) status.set("resourceChallenge", report_.resource_challenge);
  status.set("jsErrors", report_.script_errors);
  status.set("missingGlobals", Json::array());
  status.set("unsupported", counts_of({}, {"webgl", "canvas2d"}));
  status.set("skipped", counts_of({}, {"iframe", "worker", "image", "stylesheet", "beacon"}));
  status.set("failed", counts_of(report_.failed, {"script", "fetch", "xhr"}));
  status.set("blocked", counts_of(report_.blocked, {"script", "fetch", "xhr"}));
  Json headers = Json::array();
  for (const auto& [name, values] : report_.response["headers"].members())
    for (const std::string_view value : split(values.string(), '\n')) headers.push(Json::Array{name, value});
  status.set("headers", std::move(headers));
  return status;
}

}  // namespace skiff::browser
