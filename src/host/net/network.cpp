#include "host/net/network.h"

#include "base/strings.h"
#include "host/net/pacer.h"
#include "host/net/wildcard.h"

namespace skiff::net {
namespace {

constexpr int max_robots_redirects = 5;
constexpr size_t max_robots_bytes = 512U << 10U;
constexpr io::Milliseconds robots_lifetime = 24LL * 3600 * 1000;
// For each request that may run at once.
constexpr int64_t robots_files_per_request = 8;

// These describe the connection, which is ours.
void remove_connection_headers(Headers& headers) {
  for (const std::string_view name : {"Host", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade",
                                      "Expect", "Accept-Encoding", "Proxy-Authorization"})
    remove_header(headers, name);
}

}  // namespace

struct Network::RobotsFile {
  io::Semaphore downloading{1};
  std::optional<RobotsRules> rules;
  io::Milliseconds expires = 0;
  io::Milliseconds last_used = 0;
};

Network::Network(Options options) : options_(std::move(options)), transport_(options_) {
  if (!options_.cache_folder.empty()) cache_.emplace(options_.cache_folder, options_.cache_entry_limit);
}

Network::~Network() = default;

std::string Network::accept_language() const {
  const std::string& locale = options_.locale;
  return locale.contains('-') ? concat(locale, ",", locale.substr(0, locale.find('-')), ";q=0.9") : locale;
}

bool Network::is_blocked(std::string_view url) const {
  return std::ranges::any_of(options_.blocked_urls, [url](const std::string& pattern) {
    return matches_wildcard(to_ascii_lower(pattern), to_ascii_lower(url.substr(0, url.find('#'))));
  });
}

Result<void> Network::check_blocking(const url::Url& url) const {
  if (is_blocked(url.href())) return fail(cause::url_blocked, concat(url.href(), " matches --block-urls"));
  if (!options_.addresses.blocks_anything()) return {};
  // Names are checked when they have been resolved. These need no resolving, so a proxy cannot hide them.
  const std::string_view host = url.hostname();
  if (options_.addresses.refuses_unresolved(host, url.port_or_default().value_or(0)))
    return fail(cause::address_blocked, concat(host, " is a blocked address"));
  return {};
}

void Network::add_standing_headers(Headers& headers) const {
  if (!find_header(headers, "User-Agent")) headers.emplace_back("User-Agent", options_.user_agent);
  if (!find_header(headers, "Accept-Language")) headers.emplace_back("Accept-Language", accept_language());
  for (const Header& header : options_.extra_headers) set_header(headers, header);
}

Task<Result<Response>> Network::send_in_turn(url::Url url, io::Milliseconds crawl_delay,
                                             Task<Result<Response>> sending) {
  std::unique_ptr<Pacer::Turn> turn;
  if (options_.pacer) turn = co_await options_.pacer->await_turn(std::move(url), crawl_delay);
  Response response = CO_TRY(sending);
  if (turn) turn->note_answer(response);
  co_return response;
}

Task<Result<RobotsRules>> Network::download_robots(url::Url url) {
  for (int redirects = 0; redirects <= max_robots_redirects; ++redirects) {
    CO_UNWRAP(check_blocking(url));
    Request request{.url = url};
    add_standing_headers(request.headers);
    const Response response = CO_TRY(send_in_turn(url, 0, transport_.send(std::move(request))));
    if (is_redirect(response)) {
      url = CO_UNWRAP(parse_url(find_header(response.headers, "Location").value_or(""), &url));
      continue;
    }
    if (response.status >= 500)
      co_return fail(cause::robots_blocked, concat(url.href(), " answered HTTP ", response.status,
                                                   ", which forbids the whole site"));
    std::string text;
    while (response.status < 300 && text.size() < max_robots_bytes) {
      const std::string part = CO_TRY(response.body->read());
      if (part.empty()) break;
      text += part;
    }
    co_return RobotsRules::parse(text, "Skiff");
  }
  co_return RobotsRules();
}

void Network::forget_oldest_robots() {
  const auto oldest = std::ranges::min_element(robots_by_url_, {}, [](const auto& entry) {
    return std::pair(entry.second.use_count(), entry.second->last_used);
  });
  if (oldest->second.use_count() == 1) robots_by_url_.erase(oldest);
}

Task<Result<const RobotsRules*>> Network::robots_for(const url::Url& url) {
  const url::Url robots_url = CO_UNWRAP(parse_url("/robots.txt", &url));
  std::shared_ptr<RobotsFile>& known = robots_by_url_[robots_url.href()];
  if (!known) known = std::make_shared<RobotsFile>();
  const std::shared_ptr<RobotsFile> file = known;
  file->last_used = io::now();
  const int64_t requests = std::max(options_.max_concurrent, Options::default_max_concurrent);
  if (std::ssize(robots_by_url_) > requests * robots_files_per_request) forget_oldest_robots();
  const io::Semaphore::Permit turn = co_await file->downloading.acquire();
  if (!file->rules || io::now() > file->expires) {
    file->rules = CO_TRY(download_robots(robots_url));
    file->expires = io::now() + robots_lifetime;
  }
  co_return &*file->rules;
}

void Network::clear_cache() const {
  if (cache_) cache_->clear();
}

Task<> Network::wait_for_navigation_turn(std::string host) {
  const io::Milliseconds now = io::now();
  std::erase_if(navigation_horizon_, [now](const auto& entry) { return entry.second < now; });
  io::Milliseconds& horizon = navigation_horizon_.try_emplace(host, now).first->second;
  const io::Milliseconds wait = horizon - now - ((options_.navigation_burst - 1) * options_.navigation_delay);
  horizon += options_.navigation_delay;
  if (wait > 0) co_await io::sleep(wait);
}

Task<Result<void>> Network::admit(const url::Url& url, bool is_top_level_navigation,
                                  std::optional<bool> obeys_robots) {
  CO_UNWRAP(check_blocking(url));
  if (obeys_robots.value_or(options_.obey_robots) && url.is_http()) {
    const RobotsRules* rules = CO_TRY(robots_for(url));
    if (!rules->allows(concat(url.pathname(), url.search())))
      co_return fail(cause::robots_blocked, concat("robots.txt disallows ", url.href()));
  }
  if (is_top_level_navigation && options_.navigation_delay > 0)
    co_await wait_for_navigation_turn(std::string(url.hostname()));
  co_return {};
}

std::string PageRequest::cookie_header() const {
  return jar && uses_cookies ? jar->header_for(request.url, cookie_access) : "";
}

void PageRequest::take_cookies(Response& response) const {
  if (!jar) return;
  for (const auto& [name, value] : response.headers)
    if (uses_cookies && equals_ignoring_case(name, "Set-Cookie"))
      jar->receive(value, request.url, cookie_access);
  remove_header(response.headers, "Set-Cookie");
  remove_header(response.headers, "Set-Cookie2");
}

Task<Result<Response>> Network::fetch(PageRequest page_request) {
  CO_TRY(admit(page_request.request.url, page_request.is_top_level_navigation, page_request.obeys_robots));
  const bool is_paced = options_.pacer && page_request.is_top_level_navigation;
  io::Milliseconds crawl_delay = 0;
  if (is_paced && page_request.obeys_robots.value_or(options_.obey_robots)) {
    const double seconds = CO_TRY(robots_for(page_request.request.url))->crawl_delay_seconds;
    crawl_delay = static_cast<io::Milliseconds>(std::min<double>(seconds * 1000, robots_lifetime));
  }

  Headers& headers = page_request.request.headers;
  remove_connection_headers(headers);
  if (std::string cookies = page_request.cookie_header(); !cookies.empty())
    set_header(headers, {"Cookie", std::move(cookies)});
  add_standing_headers(headers);
  if (page_request.on_send) page_request.on_send(page_request);

  Request request = std::move(page_request.request);
  page_request.request = {.url = request.url};
  Task<Result<Response>> sending = cache_
                                       ? cache_->send(transport_, std::move(request), page_request.cache_mode)
                                       : transport_.send(std::move(request));
  if (is_paced) sending = send_in_turn(page_request.request.url, crawl_delay, std::move(sending));
  Response response = CO_TRY(sending);
  if (page_request.on_head) page_request.on_head(response);
  page_request.take_cookies(response);
  co_return response;
}

}  // namespace skiff::net
