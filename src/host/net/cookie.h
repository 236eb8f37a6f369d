#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "host/net/date.h"
#include "url/url.h"

namespace skiff::net {

enum class SameSite : uint8_t { Unspecified, None, Lax, Strict };

struct Cookie {
  bool has_expired(UnixTime now) const { return expires && *expires <= now; }

  std::string name;
  std::string value;
  // Lower case, with no leading dot.
  std::string domain;
  std::string path = "/";
  // Absent for a session cookie.
  std::optional<UnixTime> expires;
  UnixTime created = 0;
  SameSite same_site = SameSite::Unspecified;
  bool host_only = true;
  bool secure = false;
  bool http_only = false;
};

// Whether Secure cookies may come from and go to this URL.
bool is_secure_for_cookies(const url::Url& url);
// Whether the name and value could be written into a Cookie header and read back.
bool is_well_formed(const Cookie& cookie);
// Whether a name that begins with __Secure- or __Host- keeps its promise.
bool honours_prefix(const Cookie& cookie, std::string_view given_path);

// The cookie that a Set-Cookie value from `url` describes, unless the standard says to ignore it.
std::optional<Cookie> parse_set_cookie(std::string_view header, const url::Url& url, UnixTime now);

}  // namespace skiff::net
