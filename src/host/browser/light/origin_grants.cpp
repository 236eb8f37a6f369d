#include "host/browser/light/origin_grants.h"

#include "base/strings.h"
#include "host/net/message.h"

namespace skiff::browser {
namespace {

std::string origin_of(const url::Url& url) {
  return url.scheme() == "file" ? "file://" : url.origin().serialize();
}

}  // namespace

void OriginGrants::add(const url::Url& document) { origins_.insert(origin_of(document)); }

bool OriginGrants::has(const std::string& address) const {
  const std::optional<url::Url> url = url::Url::parse(address);
  return url && origins_.contains(origin_of(*url));
}

Result<void> OriginGrants::check(std::string_view method, Json& params) const {
  const auto require = [this](const Json& address) -> Result<void> {
    if (has(address.string())) return {};
    return fail(ErrorKind{"SecurityError"}, concat("this process shows no document of ", address.string()));
  };
  if (!has(params["siteForCookies"].string())) params.take("siteForCookies");
  if (method.starts_with("cookies.")) return require(params["url"]);
  if (method == "http.fetch") {
    const std::optional<url::Url> url = url::Url::parse(params["url"].string());
    const bool embeds_file = url && url->scheme() == "file" && !params["topLevelNavigation"].boolean();
    if (embeds_file && !has_files())
      return fail(net::cause::unsupported_protocol, "this page may not load file: URLs");
    return {};
  }
  // An opaque origin has nothing stored, and the services refuse it.
  const Json* origin = params.find(method == "websocket.open" ? "initiator" : "origin");
  return !origin || origin->string() == "null" ? Result<void>() : require(*origin);
}

}  // namespace skiff::browser
