#pragma once

#include <memory>
#include <optional>
#include <string>

#include "url/url.h"

// One store for the tab's frames and workers. https://w3c.github.io/FileAPI/#BlobURLStore
namespace skiff::web {

class GlobalScope;

struct BlobUrlEntry {
  std::shared_ptr<const std::string> bytes;
  std::string type;
  url::Origin origin;
};

// The URL lasts until it is revoked or its scope stops being active.
std::string register_blob_url(GlobalScope& scope, std::shared_ptr<const std::string> bytes, std::string type);
void revoke_blob_url(const GlobalScope& scope, const url::Url& url);
std::optional<BlobUrlEntry> resolve_blob_url(const url::Url& url);

}  // namespace skiff::web
