#pragma once

#include <string>
#include <string_view>

#include "url/url.h"

namespace skiff::net {

bool is_public_suffix(const std::string& domain);
// The registrable domain, or the host itself when it has none.
std::string site_of(std::string_view host);
// https://html.spec.whatwg.org/#concept-site-same-site
bool is_same_site(const url::Url& a, const url::Url& b);
// False if `address` is no URL.
bool is_same_site(std::string_view address, const url::Url& url);
// Whether `host` is `domain` or a name under it.
bool domain_matches(std::string_view host, std::string_view domain);

}  // namespace skiff::net
