#include "host/browser/chromium/request_gate.h"

#include "base/strings.h"

namespace skiff::browser {
namespace {

// Chromium's pipe takes messages of up to 100 MB, and a body travels as base64.
constexpr size_t max_relayed_bytes = 64U << 20U;

Json to_entries(const net::Headers& headers) {
  Json entries = Json::array();
  for (const auto& [name, value] : headers) entries.push({{"name", name}, {"value", value}});
  return entries;
}

net::Request read_request(const Json& described, url::Url url) {
  net::Request request{.url = std::move(url), .method = described["method"].string()};
  for (const auto& [name, value] : described["headers"].members())
    request.headers.emplace_back(name, value.string());
  for (const Json& entry : described["postDataEntries"].items())
    request.body += base64_decode(entry["bytes"].string()).value_or("");
  return request;
}

}  // namespace

bool RequestGate::relays(const net::Options& options) {
  using net::Options;
  return (options.addresses.blocks_anything() && !options.proxy.empty()) ||
         !options.trusted_certificates.empty() || options.proxy.contains('@') ||
         !options.proxy_bearer_token.empty() || !options.cache_folder.empty() ||
         options.max_response_bytes != Options::default_max_response_bytes ||
         options.timeout != Options::default_timeout ||
         options.connect_timeout != Options::default_connect_timeout ||
         options.max_concurrent != Options::default_max_concurrent ||
         options.max_host_connections != Options::default_max_host_connections;
}

bool RequestGate::is_needed(const net::Options& options) {
  return relays(options) || options.obey_robots || !options.blocked_urls.empty() ||
         !options.extra_headers.empty() || options.navigation_delay > 0 || options.pacer;
}

RequestGate::RequestGate(cdp::Client& client, net::Network& network, FindPage find_page)
    : browser_(client, "",
               [this](std::string_view method, const Json& params) {
                 if (method == "Fetch.requestPaused") jobs_.start(handle(params));
               }),
      network_(network),
      find_page_(std::move(find_page)) {}

LoadTracker* RequestGate::navigating_page(const Json& paused) const {
  return paused["resourceType"].string() == "Document" ? find_page_(paused["frameId"].string()) : nullptr;
}

Task<> RequestGate::handle(Json paused) {
  const Result<void> passed = co_await pass(paused);
  if (passed) co_return;
  // Chromium has few reasons for a failed request, so the page is told the real one.
  if (LoadTracker* page = navigating_page(paused)) page->expect_failure(net::describe(passed.error()));
  browser_.call("Fetch.failRequest",
                {{"requestId", paused["requestId"]}, {"errorReason", "BlockedByClient"}});
}

Task<Result<void>> RequestGate::pass(const Json& paused) {
  const url::Url url = CO_UNWRAP(net::parse_url(paused["request"]["url"].string()));
  net::Request request = read_request(paused["request"], url);
  const bool is_navigation = navigating_page(paused) != nullptr;
  Json answer{{"requestId", paused["requestId"]}};

  // A pacer has to see the answer.
  const bool is_paced = is_navigation && network_.options().pacer;
  if (!(relays(network_.options()) || is_paced) || !url.is_http()) {
    CO_TRY(network_.admit(url, is_navigation));
    for (const net::Header& header : network_.options().extra_headers)
      net::set_header(request.headers, header);
    if (!network_.options().extra_headers.empty()) answer.set("headers", to_entries(request.headers));
    CO_TRY(browser_.call("Fetch.continueRequest", answer));
    co_return {};
  }

  net::Response response =
      CO_TRY(network_.fetch({.request = std::move(request), .is_top_level_navigation = is_navigation}));
  const std::string body = CO_TRY(net::read_all(*response.body, max_relayed_bytes));
  net::remove_header(response.headers, "Content-Encoding");
  answer.set("responseCode", response.status);
  answer.set("responsePhrase", response.status_text.empty() ? " " : response.status_text);
  answer.set("responseHeaders", to_entries(response.headers));
  answer.set("body", base64_encode(body));
  CO_TRY(browser_.call("Fetch.fulfillRequest", answer));
  co_return {};
}

}  // namespace skiff::browser
