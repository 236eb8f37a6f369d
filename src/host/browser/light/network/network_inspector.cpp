#include "host/browser/light/network/network_inspector.h"

#include <cmath>

#include "base/strings.h"
#include "base/unicode.h"
#include "host/browser/light/network/cookie_commands.h"
#include "host/net/address_policy.h"
#include "host/net/challenge.h"

namespace skiff::browser {
namespace {

constexpr size_t max_frames = 1000;
constexpr std::string_view response_details_event = "Network.responseReceivedExtraInfo";

std::string_view address_space(const std::string& address) {
  return net::is_loopback_host(address.contains(':') ? concat('[', address, ']') : address) ? "Loopback"
                                                                                            : "Unknown";
}

}  // namespace

NetworkInspector::Sessions NetworkInspector::all_sessions() const {
  Sessions all;
  for (const NetworkInspector* each = this; each; each = each->outer_.get())
    for (const auto& [id, session] : each->sessions_) all.push_back(session);
  return all;
}

void NetworkInspector::detach(std::string_view session) {
  const auto found = sessions_.find(session);
  if (found == sessions_.end()) return;
  found->second->client.close();
  found->second->interception.disable();
  sessions_.erase(found);
}

bool NetworkInspector::is_watched() const {
  return std::ranges::any_of(sessions_, [](const auto& entry) { return entry.second->is_watching; });
}

void NetworkInspector::emit(std::string_view method, const Json& params) const {
  for (const std::shared_ptr<Session>& session : all_sessions())
    if (session->is_watching) session->client.emit(method, params);
}

std::optional<Conditions> NetworkInspector::conditions_for(const url::Url& url) const {
  for (const auto& [id, session] : sessions_)
    if (const Conditions* conditions = session->overrides.conditions_for(url)) return *conditions;
  return std::nullopt;
}

Result<void> NetworkInspector::prepare(net::PageRequest& request) const {
  const url::Url& url = request.request.url;
  for (const std::shared_ptr<Session>& session : all_sessions()) {
    if (!request.is_top_level_navigation && session->overrides.blocks(url))
      return fail(net::cause::url_blocked, concat(url.href(), " matches Network.setBlockedURLs"));
    session->overrides.apply(request);
  }
  return {};
}

Task<Result<net::Response>> NetworkInspector::fetch(Exchange exchange) {
  if (exchange.sent.is_top_level_navigation)
    frame_urls_.clear();
  else if (exchange.resource_type == "Document" && frame_urls_.size() < max_frames)
    frame_urls_[exchange.frame_id] = exchange.sent.request.url.href();
  CO_UNWRAP(prepare(exchange.sent));
  const std::shared_ptr<WireDetails> wire = exchange.wire;
  Result<net::Response> response = co_await intercept(std::move(exchange), all_sessions());
  if (!wire->withheld_response.is_null()) emit(response_details_event, wire->withheld_response);
  co_return response;
}

// Each session sees the request as the one before it left it, and the response in the opposite order.
Task<Result<net::Response>> NetworkInspector::intercept(Exchange exchange, Sessions sessions) {
  while (!sessions.empty()) {
    const std::shared_ptr<Session> session = sessions.front();
    sessions.erase(sessions.begin());
    if (!session->interception.wants(exchange)) continue;
    Interception::Send onward = [this, &sessions](Exchange next) {
      return intercept(std::move(next), sessions);
    };
    co_return co_await session->interception.run(std::move(exchange), std::move(onward));
  }
  co_return co_await send(std::move(exchange));
}

Task<Result<net::Response>> NetworkInspector::send(Exchange exchange) {
  const net::Request& request = exchange.sent.request;
  const Conditions conditions = conditions_for(request.url).value_or(Conditions());
  if (conditions.is_offline) co_return fail(net::cause::offline, "a client has taken the page offline");
  const io::Deadline earliest_answer(conditions.latency);
  if (conditions.upload_rate >= 1 && !request.body.empty())
    co_await io::sleep(std::lround(1000 * static_cast<double>(request.body.size()) / conditions.upload_rate));

  net::Response response = CO_TRY(send_with_password(std::move(exchange)));
  if (!earliest_answer.has_passed()) co_await io::sleep(earliest_answer.remaining());
  if (conditions.download_rate > 0)
    response.body = throttle(std::move(response.body), conditions.download_rate);
  co_return response;
}

Task<Result<net::Response>> NetworkInspector::send_with_password(Exchange exchange) {
  net::Request& request = exchange.sent.request;
  const std::string origin = request.url.origin().serialize();
  if (!request.credentials && exchange.sent.uses_cookies && passwords_.contains(origin) &&
      !net::find_header(request.headers, "Authorization")) {
    net::Credentials known = passwords_.at(origin);
    // Digest opens with a request that lacks its body, which only a server that wants a password may get.
    if (known.is_digest) {
      net::Response unasked = CO_TRY(send_and_show(exchange));
      if (!net::challenge_in(unasked)) co_return unasked;
    }
    request.credentials = std::move(known);
  }
  const std::optional<net::Credentials> credentials = request.credentials;
  net::Response response = CO_TRY(send_and_show(std::move(exchange)));
  if (credentials && response.status == 401)
    passwords_.erase(origin);
  else if (credentials)
    passwords_[origin] = *credentials;
  co_return response;
}

Task<Result<net::Response>> NetworkInspector::send_and_show(Exchange exchange) {
  const bool is_shown = is_watched();
  if (is_shown) {
    exchange.sent.on_send = [&](const net::PageRequest& whole) {
      if (!std::exchange(exchange.wire->is_request_shown, true)) show_request(exchange.request_id, whole);
    };
    exchange.sent.on_head = [&](const net::Response& head) { show_response(exchange, head); };
  }
  net::Response response = CO_TRY(network_.fetch(std::move(exchange.sent)));
  response.has_wire_details = is_shown;
  co_return response;
}

void NetworkInspector::show_request(const std::string& request_id, const net::PageRequest& sent) const {
  Json associated = Json::array();
  if (sent.uses_cookies)
    for (const net::Cookie* cookie : sent.jar->cookies_for(sent.request.url, sent.cookie_access))
      associated.push({{"cookie", describe_cookie(*cookie)}, {"blockedReasons", Json::array()}});
  emit("Network.requestWillBeSentExtraInfo",
       {{"requestId", request_id},
        {"associatedCookies", std::move(associated)},
        {"headers", headers_to_object(net::headers_on_wire(sent.request))},
        {"connectTiming", {{"requestTime", static_cast<double>(io::now()) / 1000}}}});
}

void NetworkInspector::show_response(const Exchange& exchange, const net::Response& response) const {
  Json event{{"requestId", exchange.request_id},
             {"blockedCookies", Json::array()},
             {"headers", headers_to_object(response.headers)},
             {"resourceIPAddressSpace", address_space(response.remote_address)},
             {"statusCode", response.status}};
  if (response.protocol != "h2") {
    std::string text =
        concat(to_ascii_upper(response.protocol), ' ', response.status, ' ', response.status_text, "\r\n");
    for (const auto& [name, value] : response.headers) text += concat(name, ": ", value, "\r\n");
    event.set("headersText", from_latin1(text + "\r\n"));
  }
  exchange.wire->withheld_response = net::challenge_in(response) ? event : Json();
  if (exchange.wire->withheld_response.is_null()) emit(response_details_event, event);
}

}  // namespace skiff::browser
