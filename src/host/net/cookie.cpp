#include "host/net/cookie.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/net/address_policy.h"
#include "host/net/site.h"

// https://datatracker.ietf.org/doc/html/draft-ietf-httpbis-rfc6265bis
namespace skiff::net {
namespace {

constexpr size_t max_pair_bytes = 4096;
constexpr size_t max_attribute_bytes = 1024;
constexpr double max_lifetime = 400 * 86400;

bool has_control_character(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return (c < 0x20 && c != '\t') || c == 0x7F; });
}

struct Attributes {
  std::optional<UnixTime> expires;
  std::optional<double> max_age;
  std::string domain;
  std::optional<std::string> path;
};

std::optional<double> parse_seconds(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || !std::ranges::all_of(text, is_ascii_digit)) return std::nullopt;
  return negative ? 0 : static_cast<double>(parse_integer(text).value_or(INT64_MAX));
}

SameSite parse_same_site(std::string_view text) {
  if (equals_ignoring_case(text, "none")) return SameSite::None;
  if (equals_ignoring_case(text, "lax")) return SameSite::Lax;
  return equals_ignoring_case(text, "strict") ? SameSite::Strict : SameSite::Unspecified;
}

void read_attribute(std::string_view text, Attributes& attributes, Cookie& cookie) {
  const size_t equals = text.find('=');
  const std::string name = to_ascii_lower(trim(text.substr(0, equals)));
  const std::string_view value = equals == std::string_view::npos ? "" : trim(text.substr(equals + 1));
  if (value.size() > max_attribute_bytes) return;
  if (name == "expires") {
    if (const auto date = parse_date(value)) attributes.expires = date;
  } else if (name == "max-age") {
    if (const auto seconds = parse_seconds(value)) attributes.max_age = seconds;
  } else if (name == "domain") {
    attributes.domain = to_ascii_lower(value.substr(value.starts_with('.') ? 1 : 0));
  } else if (name == "path") {
    attributes.path = value;
  } else if (name == "samesite") {
    cookie.same_site = parse_same_site(value);
  } else {
    cookie.secure |= name == "secure";
    cookie.http_only |= name == "httponly";
  }
}

std::string default_path(std::string_view path) {
  const size_t last_slash = path.rfind('/');
  return path.starts_with('/') && last_slash > 0 ? std::string(path.substr(0, last_slash)) : "/";
}

bool assign_domain(Cookie& cookie, const std::string& domain, std::string_view host) {
  cookie.domain = host;
  if (domain.empty()) return true;
  if (!is_ascii(domain) || !domain_matches(host, domain)) return false;
  if (parse_ip_address(host) || is_public_suffix(domain)) return domain == host;
  cookie.domain = domain;
  cookie.host_only = false;
  return true;
}

}  // namespace

bool honours_prefix(const Cookie& cookie, std::string_view given_path) {
  // A nameless cookie is sent as its value alone, where it could pose as a prefixed one.
  const std::string_view first = cookie.name.empty() ? cookie.value : cookie.name;
  const bool host_prefix = starts_with_ignoring_case(first, "__Host-");
  if (!host_prefix && !starts_with_ignoring_case(first, "__Secure-")) return true;
  if (cookie.name.empty() || !cookie.secure) return false;
  return !host_prefix || (cookie.host_only && given_path == "/");
}

bool is_secure_for_cookies(const url::Url& url) {
  return url.scheme() == "https" || url.scheme() == "wss" || is_loopback_host(url.hostname());
}

bool is_well_formed(const Cookie& cookie) {
  const size_t size = cookie.name.size() + cookie.value.size();
  return size > 0 && size <= max_pair_bytes && !has_control_character(cookie.name) &&
         !has_control_character(cookie.value) && !cookie.name.contains('=') && !cookie.name.contains(';') &&
         !cookie.value.contains(';');
}

std::optional<Cookie> parse_set_cookie(std::string_view header, const url::Url& url, UnixTime now) {
  if (header.empty() || has_control_character(header) || url.hostname().empty()) return std::nullopt;
  const std::vector<std::string_view> parts = split(header, ';');
  const size_t equals = parts.front().find('=');
  Cookie cookie{.created = now};
  if (equals != std::string_view::npos) cookie.name = trim(parts.front().substr(0, equals));
  cookie.value = trim(parts.front().substr(equals + 1));

  Attributes attributes;
  for (const std::string_view part : std::span(parts).subspan(1)) read_attribute(part, attributes, cookie);
  if (attributes.max_age) attributes.expires = now + *attributes.max_age;
  if (attributes.expires) cookie.expires = std::min(*attributes.expires, now + max_lifetime);
  cookie.path =
      attributes.path && attributes.path->starts_with('/') ? *attributes.path : default_path(url.pathname());

  if (!is_well_formed(cookie) || !assign_domain(cookie, attributes.domain, url.hostname()))
    return std::nullopt;
  // Saved as text, a byte that is not UTF-8 grows to three, and the cookie must still load.
  if (decode_utf8(cookie.name).size() + decode_utf8(cookie.value).size() > max_pair_bytes)
    return std::nullopt;
  if (cookie.secure ? !is_secure_for_cookies(url) : cookie.same_site == SameSite::None) return std::nullopt;
  if (!honours_prefix(cookie, attributes.path.value_or(""))) return std::nullopt;
  return cookie;
}

}  // namespace skiff::net
