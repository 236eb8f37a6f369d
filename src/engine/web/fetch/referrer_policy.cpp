#include "engine/web/fetch/referrer_policy.h"

#include "base/strings.h"

namespace skiff::web {

std::string parse_referrer_policy(std::string_view policies, std::string_view fallback) {
  std::string policy(fallback);
  for (const std::string_view item : split(policies, ',')) {
    std::string name = to_ascii_lower(trim(item));
    if (is_one_of(name,
                  {"no-referrer", "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
                   "origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url"}))
      policy = std::move(name);
  }
  return policy;
}

// https://w3c.github.io/webappsec-referrer-policy/#determine-requests-referrer
url::Url referrer_for(url::Url source, const url::Url& target, std::string_view policy) {
  constexpr size_t longest_referrer = 4096;
  if (!source.is_http() || policy == "no-referrer") return {};
  if (policy.empty()) policy = "strict-origin-when-cross-origin";
  const bool is_same_origin = source.origin() == target.origin();
  const bool is_downgrade =
      source.origin().is_potentially_trustworthy() && !target.origin().is_potentially_trustworthy();
  if (policy == "same-origin" && !is_same_origin) return {};
  if (is_downgrade && (policy.starts_with("strict-") || policy == "no-referrer-when-downgrade")) return {};

  source.set_fragment(std::nullopt);
  if (source.has_credentials()) {
    source.set_username("");
    source.set_password("");
  }
  if (policy == "origin" || policy == "strict-origin" ||
      (policy.ends_with("-when-cross-origin") && !is_same_origin) ||
      source.href().size() > longest_referrer) {
    source.set_pathname("/");
    source.set_query(std::nullopt);
  }
  return source;
}

// https://fetch.spec.whatwg.org/#append-a-request-origin-header
bool hides_origin(const url::Origin& origin, const url::Url& target, std::string_view policy) {
  if (policy == "no-referrer") return true;
  if (policy == "same-origin") return origin != target.origin();
  if (is_one_of(policy, {"origin", "origin-when-cross-origin", "unsafe-url"})) return false;
  return origin.scheme() == "https" && target.scheme() != "https";
}

}  // namespace skiff::web
