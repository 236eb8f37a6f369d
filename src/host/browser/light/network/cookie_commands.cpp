#include "host/browser/light/network/cookie_commands.h"

#include "base/strings.h"
#include "host/cdp/message.h"
#include "host/store/state.h"

namespace skiff::browser {
namespace {

Result<net::Cookie> read_cookie(const Json& params) {
  const std::string& address = params["url"].string();
  if (address.empty() && params["domain"].string().empty())
    return fail(cdp::bad_params, "At least one of the url or domain needs to be specified");
  const url::Url url = url::Url::parse(address).value_or(url::Url());
  if (!address.empty() && !url.is_http()) return fail(cdp::bad_params, "URL must have scheme http or https");
  if (params.contains("partitionKey")) return fail("Partitioned cookies are not supported");

  Json plain = params;
  // Clients send back the cookies that they have read, but only `expires` says how long one lasts.
  plain.take("session");
  if (params["path"].string().empty()) plain.set("path", "/");
  if (url.scheme() == "https") plain.set("secure", true);
  Result<net::Cookie> cookie = store::cookie_from_json(plain);
  if (!cookie || !net::honours_prefix(*cookie, cookie->path))
    return fail(cdp::bad_params, "Sanitizing cookie failed");
  if (params["expires"].number(-1) == 0) cookie->expires = 0;
  return cookie;
}

Result<Json> set_cookie(net::CookieJar& jar, const Json& params) {
  net::Cookie cookie = TRY(read_cookie(params));
  const bool is_allowed = cookie.secure || params["sameSite"].string() != "None";
  if (is_allowed) jar.put(std::move(cookie));
  return Json{{"success", is_allowed}};
}

Result<Json> delete_cookies(net::CookieJar& jar, const Json& params) {
  if (!params.contains("url") && !params.contains("domain"))
    return fail(cdp::bad_params, "At least one of the url and domain needs to be specified");
  std::string domain = to_ascii_lower(params["domain"].string());
  if (domain.empty()) {
    const std::optional<url::Url> url = url::Url::parse(params["url"].string());
    if (!url || !url->is_http()) return fail(cdp::bad_params, "An http or https url URL must be specified");
    domain = url->hostname();
  }
  const std::string& path = params["path"].string();
  for (net::Cookie& cookie : jar.all()) {
    if (cookie.name != params["name"].string() ||
        concat(cookie.host_only ? "" : ".", cookie.domain) != domain ||
        (!path.empty() && cookie.path != path) || params.contains("partitionKey"))
      continue;
    cookie.expires = 0;
    jar.put(std::move(cookie));
  }
  return {};
}

Json get_cookies(const net::CookieJar& jar, const Json::Array& urls) {
  std::vector<const net::Cookie*> seen;
  Json cookies = Json::array();
  for (const Json& address : urls) {
    for (const net::Cookie* cookie :
         jar.cookies_for(url::Url::parse(address.string()).value_or(url::Url()), {})) {
      if (std::ranges::contains(seen, cookie)) continue;
      seen.push_back(cookie);
      cookies.push(describe_cookie(*cookie));
    }
  }
  return Json::object().set("cookies", std::move(cookies));
}

}  // namespace

Json describe_cookie(const net::Cookie& cookie) {
  Json json = store::cookies_to_json({cookie}).at(0);
  // The jar does not keep where a cookie came from, and -1 is the protocol's way to say so.
  return json.set("size", cookie.name.size() + cookie.value.size())
      .set("session", !cookie.expires)
      .set("priority", "Medium")
      .set("sourceScheme", cookie.secure ? "Secure" : "NonSecure")
      .set("sourcePort", -1);
}

Result<void> put_cookies(net::CookieJar& jar, const Json& list) {
  std::vector<net::Cookie> cookies;
  for (const Json& params : list.items()) {
    Result<net::Cookie> cookie = read_cookie(params);
    if (!cookie && cookie.error().kind == cdp::bad_params)
      return fail(cdp::bad_params, "Invalid cookie fields");
    cookies.push_back(TRY(std::move(cookie)));
  }
  for (net::Cookie& cookie : cookies) jar.put(std::move(cookie));
  return {};
}

std::optional<Result<Json>> handle_cookie_command(net::CookieJar& jar, std::string_view method,
                                                  const Json& params,
                                                  const std::vector<std::string>& frame_urls) {
  if (method == "Network.setCookie") return set_cookie(jar, params);
  if (method == "Network.setCookies")
    return put_cookies(jar, params["cookies"]).transform([] { return Json(); });
  if (method == "Network.deleteCookies") return delete_cookies(jar, params);
  if (method == "Network.getCookies")
    return get_cookies(jar, params.contains("urls") ? params["urls"].items()
                                                    : Json::Array(frame_urls.begin(), frame_urls.end()));
  if (method == "Network.getAllCookies") {
    Json cookies = Json::array();
    for (const net::Cookie& cookie : jar.all()) cookies.push(describe_cookie(cookie));
    return Json::object().set("cookies", std::move(cookies));
  }
  if (method != "Network.clearBrowserCookies") return std::nullopt;
  jar.clear();
  return Json();
}

}  // namespace skiff::browser
