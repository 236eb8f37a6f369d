#pragma once

#include "url/origin.h"

namespace skiff::url {

// Whether the schemes and the registrable domains match. https://html.spec.whatwg.org/#same-site
bool is_same_site(const Origin& a, const Origin& b);

}  // namespace skiff::url
