#pragma once

#include "base/result.h"
#include "url/url.h"

namespace skiff::batch {

// An http or https URL, or a host name with perhaps a path, which gets https://.
Result<url::Url> parse_address(std::string_view text);

// On the command line only a scheme tells a URL from a file, so that a mistyped file name is never fetched.
inline bool is_url_operand(std::string_view text) { return text.contains("://"); }

// Whether both have one host and port, with or without "www.".
bool is_same_host(const url::Url& a, const url::Url& b);

}  // namespace skiff::batch
