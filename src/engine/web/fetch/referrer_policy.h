#pragma once

#include <string>
#include <string_view>

#include "url/url.h"

// https://w3c.github.io/webappsec-referrer-policy/
namespace skiff::web {

// The last policy of a comma-separated list that is known, or else `fallback`.
std::string parse_referrer_policy(std::string_view policies, std::string_view fallback);

// What a request from `source` to `target` may reveal; about:blank for nothing.
url::Url referrer_for(url::Url source, const url::Url& target, std::string_view policy);

// Whether a policy turns the Origin header of a request without CORS into "null".
bool hides_origin(const url::Origin& origin, const url::Url& target, std::string_view policy);

}  // namespace skiff::web
