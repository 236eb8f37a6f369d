#pragma once

#include <optional>
#include <string>

#include "url/mime_type.h"
#include "url/url.h"

namespace skiff::url {

struct DataUrl {
  // https://fetch.spec.whatwg.org/#data-url-processor
  static std::optional<DataUrl> parse(const Url& url);

  MimeType mime_type;
  std::string body;
};

}  // namespace skiff::url
