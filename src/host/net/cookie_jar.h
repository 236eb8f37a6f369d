#pragma once

#include <functional>
#include <map>
#include <vector>

#include "host/net/cookie.h"

namespace skiff::net {

// Who is reading or writing cookies.
struct CookieAccess {
  enum class Site : uint8_t { Same, CrossSafeNavigation, CrossUnsafeNavigation, Cross };

  Site site = Site::Same;
  bool from_script = false;
};

class CookieJar {
 public:
  explicit CookieJar(std::function<UnixTime()> clock = current_time) : clock_(std::move(clock)) {}

  // Takes a Set-Cookie value, or what script assigned to `document.cookie`.
  void receive(std::string_view header, const url::Url& url, CookieAccess access);
  // In the order in which they are sent. They last until the jar changes.
  std::vector<const Cookie*> cookies_for(const url::Url& url, CookieAccess access) const;
  // The Cookie header's value, or what `document.cookie` reads.
  std::string header_for(const url::Url& url, CookieAccess access) const;

  // For the user, whom no policy binds. An expired cookie removes its namesake.
  void put(Cookie cookie);
  std::vector<Cookie> all() const;
  void clear() { by_site_.clear(); }

 private:
  // Each list is oldest first.
  std::map<std::string, std::vector<Cookie>> by_site_;
  std::function<UnixTime()> clock_;
};

}  // namespace skiff::net
