#include "host/net/cookie_jar.h"

#include "base/strings.h"
#include "host/net/site.h"

namespace skiff::net {
namespace {

// As in Chromium: its limit per site, and how long a cookie with no SameSite survives a cross-site POST.
constexpr size_t max_cookies_per_site = 180;
constexpr double lax_allowing_unsafe_seconds = 120;
constexpr size_t max_sites = 10000;

bool path_matches(std::string_view path, std::string_view cookie_path) {
  return path.starts_with(cookie_path) &&
         (path.size() == cookie_path.size() || cookie_path.ends_with('/') || path[cookie_path.size()] == '/');
}

bool is_same_cookie(const Cookie& a, const Cookie& b) {
  return a.name == b.name && a.domain == b.domain && a.host_only == b.host_only && a.path == b.path;
}

bool shadows_secure_cookie(const Cookie& cookie, const Cookie& existing) {
  return existing.secure && existing.name == cookie.name && path_matches(cookie.path, existing.path) &&
         (domain_matches(cookie.domain, existing.domain) || domain_matches(existing.domain, cookie.domain));
}

bool same_site_allows(const Cookie& cookie, CookieAccess::Site site, UnixTime now) {
  using enum CookieAccess::Site;
  if (site == Same || cookie.same_site == SameSite::None) return true;
  if (site == Cross || cookie.same_site == SameSite::Strict) return false;
  return site == CrossSafeNavigation ||
         (cookie.same_site == SameSite::Unspecified && now - cookie.created < lax_allowing_unsafe_seconds);
}

}  // namespace

void CookieJar::receive(std::string_view header, const url::Url& url, CookieAccess access) {
  const UnixTime now = clock_();
  std::optional<Cookie> cookie = parse_set_cookie(header, url, now);
  if (!cookie || (cookie->http_only && access.from_script)) return;
  if (access.site == CookieAccess::Site::Cross && cookie->same_site != SameSite::None) return;

  const auto site = by_site_.find(site_of(cookie->domain));
  if (site == by_site_.end()) {
    const auto has_expired = [now](const Cookie& each) { return each.has_expired(now); };
    if (by_site_.size() >= max_sites)
      std::erase_if(by_site_,
                    [&](const auto& entry) { return std::ranges::all_of(entry.second, has_expired); });
    if (by_site_.size() < max_sites) put(std::move(*cookie));
    return;
  }
  for (const Cookie& existing : site->second) {
    if (existing.has_expired(now)) continue;
    if (!is_secure_for_cookies(url) && shadows_secure_cookie(*cookie, existing)) return;
    if (access.from_script && existing.http_only && is_same_cookie(*cookie, existing)) return;
  }
  put(std::move(*cookie));
}

void CookieJar::put(Cookie cookie) {
  const UnixTime now = clock_();
  std::vector<Cookie>& cookies = by_site_[site_of(cookie.domain)];
  const auto old = std::ranges::find_if(cookies, [&](const Cookie& c) { return is_same_cookie(c, cookie); });
  if (old == cookies.end()) {
    cookies.push_back(std::move(cookie));
  } else {
    if (old->value == cookie.value) cookie.created = old->created;
    *old = std::move(cookie);
  }
  std::erase_if(cookies, [now](const Cookie& c) { return c.has_expired(now); });
  if (cookies.size() <= max_cookies_per_site) return;
  // An insecure page must not be able to push Secure cookies out.
  const auto insecure = std::ranges::find(cookies, false, &Cookie::secure);
  cookies.erase(insecure == cookies.end() ? cookies.begin() : insecure);
}

std::vector<const Cookie*> CookieJar::cookies_for(const url::Url& url, CookieAccess access) const {
  if (by_site_.empty()) return {};
  const std::string_view host = url.hostname();
  const auto site = by_site_.find(site_of(host));
  if (site == by_site_.end()) return {};

  const UnixTime now = clock_();
  const bool is_secure = is_secure_for_cookies(url);
  std::vector<const Cookie*> matching;
  for (const Cookie& cookie : site->second) {
    if (cookie.host_only ? host != cookie.domain : !domain_matches(host, cookie.domain)) continue;
    if (cookie.has_expired(now) || !path_matches(url.pathname(), cookie.path)) continue;
    if ((cookie.secure && !is_secure) || (cookie.http_only && access.from_script)) continue;
    if (!same_site_allows(cookie, access.site, now)) continue;
    matching.push_back(&cookie);
  }
  std::ranges::stable_sort(matching, std::greater(),
                           [](const Cookie* cookie) { return cookie->path.size(); });
  return matching;
}

std::string CookieJar::header_for(const url::Url& url, CookieAccess access) const {
  std::string header;
  for (const Cookie* cookie : cookies_for(url, access))
    header +=
        concat(header.empty() ? "" : "; ", cookie->name, cookie->name.empty() ? "" : "=", cookie->value);
  return header;
}

std::vector<Cookie> CookieJar::all() const {
  const UnixTime now = clock_();
  std::vector<Cookie> alive;
  for (const auto& [site, cookies] : by_site_)
    for (const Cookie& cookie : cookies)
      if (!cookie.has_expired(now)) alive.push_back(cookie);
  return alive;
}

}  // namespace skiff::net
