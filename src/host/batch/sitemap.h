#pragma once

#include "host/net/network.h"

// https://www.sitemaps.org/protocol.html
namespace skiff::batch {

inline constexpr ErrorKind http_error{"HttpError"};

struct Sitemap {
  // Of the last response, or 0.
  int status = 0;
  // Whether the URLs are those of further sitemaps.
  bool is_index = false;
  std::vector<std::string> urls;
};

// Reads XML or a plain list, gzipped or not. A site's front page stands for the sitemaps that its robots.txt
// names, or else for /sitemap.xml.
Task<Result<void>> read_sitemap(net::Network& network, url::Url url, Sitemap& sitemap);

}  // namespace skiff::batch
