#pragma once

#include <optional>
#include <string_view>

#include "engine/web/fetch/fetch_request.h"

namespace skiff::web {

// Whether this is a document from a server that has not said what it is.
bool needs_sniffing(const FetchRequest& request, const ResponseHead& response);
// The MIME type that its first bytes suggest, or nothing while more of them could change that.
// https://mimesniff.spec.whatwg.org/#identifying-a-resource-with-an-unknown-mime-type
std::optional<std::string_view> sniff_type(const ResponseHead& response, std::string_view start,
                                           bool is_whole);

}  // namespace skiff::web
