#pragma once

#include "base/json.h"
#include "url/url.h"

namespace skiff::devtools {

// The reply to Page.getAppManifest. `url` is null if the document names none. https://w3c.github.io/manifest/
Json describe_manifest(const url::Url& document_url, const url::Url* url, const std::string& text);

}  // namespace skiff::devtools
