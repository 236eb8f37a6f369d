#pragma once

#include "url/origin.h"

namespace skiff::url {

// Empty for an address, or a name that is not below a public suffix.
std::string_view registrable_domain(const std::string& host);

// Whether the schemes and the registrable domains match. https://html.spec.whatwg.org/#same-site
bool is_same_site(const Origin& a, const Origin& b);

}  // namespace skiff::url
