#pragma once

#include <map>
#include <memory>

#include "host/net/cache.h"
#include "host/net/cookie_jar.h"
#include "host/net/options.h"
#include "host/net/robots.h"
#include "host/net/transport.h"

namespace skiff::net {

// One hop of a page's request.
struct PageRequest {
  std::string cookie_header() const;
  // Moves the response's cookies into the jar.
  void take_cookies(Response& response) const;

  Request request;
  // With no jar, Cookie and Set-Cookie headers pass through.
  CookieJar* jar = nullptr;
  bool uses_cookies = true;
  CookieAccess cookie_access;
  bool is_top_level_navigation = false;
  std::string cache_mode = "default";
  // Replaces the option.
  std::optional<bool> obeys_robots;
  // These see the headers with their cookies.
  std::function<void(const PageRequest&)> on_send;
  std::function<void(const Response&)> on_head;
};

// The network as pages get it: the user's policy, headers, cookies and cache over a Transport.
class Network {
 public:
  explicit Network(Options options);
  ~Network();

  const Options& options() const { return options_; }
  // For Skiff's own requests, such as searches.
  Transport& transport() { return transport_; }
  std::string accept_language() const;
  void add_standing_headers(Headers& headers) const;

  bool is_blocked(std::string_view url) const;
  // Applies blocking and robots.txt, and waits out the gap between navigations.
  Task<Result<void>> admit(const url::Url& url, bool is_top_level_navigation,
                           std::optional<bool> obeys_robots = {});
  // Those of the URL's site, fetched once a day. They last until the caller next waits.
  Task<Result<const RobotsRules*>> robots_for(const url::Url& url);
  void clear_cache() const;
  Task<Result<Response>> fetch(PageRequest page_request);

 private:
  struct RobotsFile;

  Result<void> check_blocking(const url::Url& url) const;
  Task<Result<RobotsRules>> download_robots(url::Url url);
  void forget_oldest_robots();
  Task<Result<Response>> send_in_turn(url::Url url, io::Milliseconds crawl_delay,
                                      Task<Result<Response>> sending);
  Task<> wait_for_navigation_turn(std::string host);

  Options options_;
  Transport transport_;
  std::optional<Cache> cache_;
  std::map<std::string, std::shared_ptr<RobotsFile>> robots_by_url_;
  // When each host's earlier navigations will all have had their gap.
  std::map<std::string, io::Milliseconds> navigation_horizon_;
};

}  // namespace skiff::net
