#include "host/browser/light/network/overrides.h"

#include "base/strings.h"
#include "host/cdp/message.h"
#include "host/io/fd.h"
#include "host/net/wildcard.h"

namespace skiff::browser {
namespace {

// An hour: longer than any client waits, and far from overflowing.
constexpr double max_delay_ms = 3'600'000;

class ThrottledBody final : public net::Body {
 public:
  ThrottledBody(std::unique_ptr<net::Body> source, double rate) : source_(std::move(source)), rate_(rate) {}

  Task<Result<std::string>> read() override {
    if (unread_.empty()) unread_ = CO_TRY(source_->read());
    // A twentieth of a second's worth, so that a page sees progress.
    std::string part = unread_.substr(0, static_cast<size_t>(std::clamp(rate_ / 20, 1.0, 1e9)));
    unread_.erase(0, part.size());
    owed_ms_ += std::min(1000 * static_cast<double>(part.size()) / rate_, max_delay_ms);
    const auto delay = static_cast<io::Milliseconds>(owed_ms_);
    owed_ms_ -= static_cast<double>(delay);
    if (delay > 0) co_await io::sleep(delay);
    co_return part;
  }

 private:
  std::unique_ptr<net::Body> source_;
  double rate_;
  double owed_ms_ = 0;
  std::string unread_;
};

Result<net::UrlPattern> parse_pattern(const std::string& text) {
  if (const auto pattern = net::UrlPattern::parse(text)) return *pattern;
  return fail(cdp::bad_params, concat("Pattern \"", text, "\" failed to parse as a URLPattern."));
}

Conditions read_conditions(const Json& params) {
  return {.is_offline = params["offline"].boolean(),
          .latency = static_cast<io::Milliseconds>(std::clamp(params["latency"].number(), 0.0, max_delay_ms)),
          .download_rate = params["downloadThroughput"].number(),
          .upload_rate = params["uploadThroughput"].number()};
}

// Each language after the first counts a tenth less, unless the client has weighed them itself.
std::string weigh_languages(std::string_view list) {
  if (list.contains(';')) return std::string(list);
  std::string header;
  int tenths = 10;
  for (const std::string_view tag : split(list, ',')) {
    header += tenths == 10 ? std::string(trim(tag)) : concat(',', trim(tag), ";q=0.", tenths);
    tenths = std::max(tenths - 1, 1);
  }
  return header;
}

}  // namespace

std::unique_ptr<net::Body> throttle(std::unique_ptr<net::Body> body, double rate) {
  return std::make_unique<ThrottledBody>(std::move(body), rate);
}

std::optional<Result<Json>> Overrides::handle(std::string_view method, const Json& params) {
  using Handler = Result<Json> (Overrides::*)(const Json&);
  static constexpr auto handlers = std::to_array<std::pair<std::string_view, Handler>>({
      {"Network.setExtraHTTPHeaders", &Overrides::set_extra_headers},
      {"Network.setUserAgentOverride", &Overrides::set_user_agent},
      {"Emulation.setUserAgentOverride", &Overrides::set_user_agent},
      {"Network.setCacheDisabled", &Overrides::set_cache_disabled},
      {"Network.setBlockedURLs", &Overrides::set_blocked_urls},
      {"Network.emulateNetworkConditions", &Overrides::set_conditions},
      {"Network.emulateNetworkConditionsByRule", &Overrides::set_conditions_by_rule},
      {"Security.setIgnoreCertificateErrors", &Overrides::set_ignore_certificate_errors},
      {"LP.configureCDP", &Overrides::configure},
  });
  for (const auto& [name, handler] : handlers)
    if (name == method) return (this->*handler)(params);
  return std::nullopt;
}

void Overrides::forget_network_settings() {
  extra_headers_.clear();
  blocked_wildcards_.clear();
  blocking_rules_.clear();
  conditions_.clear();
  is_cache_disabled_ = false;
}

Result<Json> Overrides::set_extra_headers(const Json& params) {
  net::Headers headers;
  for (const auto& [name, value] : params["headers"].members()) {
    if (!value.is_string()) return fail(cdp::bad_params, "Invalid header value, string expected");
    if (!net::is_token(name)) return fail(cdp::bad_params, "Invalid header name");
    if (!net::is_valid(headers.emplace_back(name, value.string())))
      return fail(cdp::bad_params, "Invalid header value");
  }
  extra_headers_ = std::move(headers);
  return {};
}

Result<Json> Overrides::set_user_agent(const Json& params) {
  for (const char* name : {"userAgent", "acceptLanguage"})
    if (!net::is_valid({name, params[name].string()}))
      return fail(cdp::bad_params, concat("Invalid characters found in ", name));
  identity_headers_ = {{"User-Agent", params["userAgent"].string()},
                       {"Accept-Language", weigh_languages(params["acceptLanguage"].string())}};
  std::erase_if(identity_headers_, [](const net::Header& header) { return header.value.empty(); });
  return {};
}

Result<Json> Overrides::set_cache_disabled(const Json& params) {
  is_cache_disabled_ = params["cacheDisabled"].boolean();
  return {};
}

Result<Json> Overrides::set_blocked_urls(const Json& params) {
  std::vector<std::pair<net::UrlPattern, bool>> rules;
  for (const Json& rule : params["urlPatterns"].items())
    rules.emplace_back(TRY(parse_pattern(rule["urlPattern"].string())), rule["block"].boolean());
  blocking_rules_ = std::move(rules);
  blocked_wildcards_.clear();
  for (const Json& pattern : params["urls"].items())
    blocked_wildcards_.push_back(concat('*', pattern.string(), '*'));
  return {};
}

Result<Json> Overrides::set_conditions(const Json& params) {
  conditions_ = {read_conditions(params)};
  return {};
}

Result<Json> Overrides::set_conditions_by_rule(const Json& params) {
  std::vector<Conditions> all;
  Json ids = Json::array();
  for (const Json& rule : params["matchedNetworkConditions"].items()) {
    Conditions& conditions = all.emplace_back(read_conditions(rule));
    conditions.is_offline |= params["offline"].boolean();
    if (const std::string& text = rule["urlPattern"].string(); !text.empty())
      conditions.pattern = TRY(parse_pattern(text));
    ids.push(io::random_hex(16));
  }
  conditions_ = std::move(all);
  return Json::object().set("ruleIds", std::move(ids));
}

Result<Json> Overrides::set_ignore_certificate_errors(const Json& params) {
  ignores_certificate_errors_ = params["ignore"].boolean();
  return {};
}

Result<Json> Overrides::configure(const Json& params) {
  for (const char* name : {"obeyRobots", "disableSetCacheDisabled"})
    if (params.contains(name) && !params[name].is_bool())
      return fail(cdp::invalid_params, concat(name, " must be true or false"));
  if (const Json* version = params.find("httpVersion")) {
    if (!is_one_of(version->string(), {"auto", "1.1"}))
      return fail(cdp::invalid_params, R"(httpVersion must be "auto" or "1.1")");
    allows_http2_ = version->string() == "auto";
  }
  if (params.contains("obeyRobots")) obeys_robots_ = params["obeyRobots"].boolean();
  may_disable_cache_ = !params["disableSetCacheDisabled"].boolean(!may_disable_cache_);
  return {};
}

void Overrides::apply(net::PageRequest& request) const {
  net::Headers& headers = request.request.headers;
  for (const net::Header& header : identity_headers_)
    if (header.name == "User-Agent" || !net::find_header(headers, header.name))
      net::set_header(headers, header);
  // A preflight asks leave for headers, and carries none of them.
  if (!net::find_header(headers, "Access-Control-Request-Method"))
    for (const net::Header& header : extra_headers_) net::set_header(headers, header);
  if (is_cache_disabled_ && may_disable_cache_) {
    request.cache_mode = "no-store";
    net::set_header(headers, {"Cache-Control", "no-cache"});
    net::set_header(headers, {"Pragma", "no-cache"});
  }
  if (obeys_robots_) request.obeys_robots = obeys_robots_;
  if (allows_http2_) request.request.allows_http2 = allows_http2_;
  request.request.ignores_certificate_errors |= ignores_certificate_errors_;
}

bool Overrides::blocks(const url::Url& url) const {
  for (const auto& [pattern, blocks] : blocking_rules_)
    if (pattern.matches(url)) return blocks;
  return std::ranges::any_of(blocked_wildcards_, [&url](const std::string& pattern) {
    return net::matches_wildcard(pattern, url.href());
  });
}

const Conditions* Overrides::conditions_for(const url::Url& url) const {
  for (const Conditions& each : conditions_)
    if (!each.pattern || each.pattern->matches(url)) return &each;
  return nullptr;
}

}  // namespace skiff::browser
