#pragma once

#include <span>

#include "base/json.h"
#include "host/net/message.h"

namespace skiff::tools {

struct SearchHit {
  std::string title;
  std::string url;
  std::string snippet;
};

struct SearchResults {
  std::string answer;
  std::vector<SearchHit> hits;
};

// A GET when it has no body.
struct SearchRequest {
  std::string path;
  net::Headers headers;
  Json body;
};

struct SearchProvider {
  std::string_view name;
  std::string_view key_variable;
  std::string_view origin;
  bool needs_key;
  SearchRequest (*request)(const std::string& query, const std::string& key);
  Result<SearchResults> (*read)(const Json& reply);
};

// In the order that they are tried.
std::span<const SearchProvider> search_providers();

}  // namespace skiff::tools
