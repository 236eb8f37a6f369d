#pragma once

#include "base/json.h"
#include "host/net/cookie_jar.h"

namespace skiff::browser {

// A Network.Cookie.
Json describe_cookie(const net::Cookie& cookie);
// Takes a list of Network.CookieParam: all of them, or none.
Result<void> put_cookies(net::CookieJar& jar, const Json& list);

// The Network domain's cookie methods; nothing for another. `frame_urls` are those of the session's page.
std::optional<Result<Json>> handle_cookie_command(net::CookieJar& jar, std::string_view method,
                                                  const Json& params,
                                                  const std::vector<std::string>& frame_urls);

}  // namespace skiff::browser
