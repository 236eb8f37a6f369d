#pragma once

#include <optional>
#include <string>

#include "base/result.h"

namespace skiff::batch {

// One piece of work: a page, a sitemap, or a bad row that only needs its record.
struct Item {
  // Sitemaps have depths below 0, so that they come before their host's pages. Each index adds one.
  static constexpr int64_t first_sitemap_depth = -6;

  bool is_sitemap() const { return depth < 0; }

  int64_t id = 0;
  std::string url;
  // Empty for a bad row.
  std::string host;
  int64_t depth = 0;
  // Its number among the rows of the input, or 0 if a page or a sitemap led to it.
  int64_t row = 0;
  // Entry::fields
  std::string fields;
  // The URL of that page or sitemap.
  std::string source;
  // For a bad row: "<Kind>: <message>".
  std::string problem;
  // Those that have failed so far.
  int64_t attempts = 0;
};

}  // namespace skiff::batch
