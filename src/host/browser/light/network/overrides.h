#pragma once

#include "host/browser/light/network/exchange.h"
#include "host/net/url_pattern.h"

namespace skiff::browser {

// A slower network, or none.
struct Conditions {
  // Absent for every URL.
  std::optional<net::UrlPattern> pattern;
  bool is_offline = false;
  io::Milliseconds latency = 0;
  // In bytes a second; 0 or less is no limit.
  double download_rate = 0;
  double upload_rate = 0;
};

// What one session has changed about its page's requests.
class Overrides {
 public:
  // Nothing if the command is not one of these settings.
  std::optional<Result<Json>> handle(std::string_view method, const Json& params);
  // For Network.disable.
  void forget_network_settings();

  void apply(net::PageRequest& request) const;
  bool blocks(const url::Url& url) const;
  const Conditions* conditions_for(const url::Url& url) const;
  std::optional<bool> obeys_robots() const { return obeys_robots_; }

 private:
  Result<Json> set_extra_headers(const Json& params);
  Result<Json> set_user_agent(const Json& params);
  Result<Json> set_cache_disabled(const Json& params);
  Result<Json> set_blocked_urls(const Json& params);
  Result<Json> set_conditions(const Json& params);
  Result<Json> set_conditions_by_rule(const Json& params);
  Result<Json> set_ignore_certificate_errors(const Json& params);
  Result<Json> configure(const Json& params);

  net::Headers extra_headers_;
  net::Headers identity_headers_;
  std::vector<std::string> blocked_wildcards_;
  // The first that matches says whether to block.
  std::vector<std::pair<net::UrlPattern, bool>> blocking_rules_;
  std::vector<Conditions> conditions_;
  std::optional<bool> obeys_robots_;
  std::optional<bool> allows_http2_;
  bool is_cache_disabled_ = false;
  bool may_disable_cache_ = true;
  bool ignores_certificate_errors_ = false;
};

// Holds a body back to `rate` bytes a second.
std::unique_ptr<net::Body> throttle(std::unique_ptr<net::Body> body, double rate);

}  // namespace skiff::browser
