#include "host/tools/search/providers.h"

#include "base/strings.h"
#include "url/percent_encoding.h"

namespace skiff::tools {
namespace {

constexpr int hit_count = 10;
constexpr int snippet_length = 500;

Result<SearchResults> read_hits(const Json& list, std::string_view snippet_key) {
  if (!list.is_array()) return fail(net::cause::bad_response, "the reply has no list of results");
  SearchResults results;
  for (const Json& hit : list.items()) {
    const Json& snippet = hit[hit[snippet_key].is_null() ? "description" : snippet_key];
    if (!hit["url"].string().empty())
      results.hits.emplace_back(hit["title"].string(), hit["url"].string(),
                                (snippet.is_array() ? snippet.at(0) : snippet).string());
  }
  return results;
}

SearchRequest brave_request(const std::string& query, const std::string& key) {
  return {concat("/res/v1/web/search?q=", url::percent_encode(query, url::EncodeSet::Component),
                 "&count=", hit_count, "&text_decorations=false"),
          {{"X-Subscription-Token", key}}};
}

// Brave leaves `web` out when nothing matched.
Result<SearchResults> read_brave(const Json& reply) {
  if (reply["web"].is_null() && reply["type"].string() == "search") return SearchResults();
  return read_hits(reply["web"]["results"], "description");
}

SearchRequest tavily_request(const std::string& query, const std::string& key) {
  return {"/search", {{"Authorization", "Bearer " + key}}, {{"query", query}, {"max_results", hit_count}}};
}

Result<SearchResults> read_tavily(const Json& reply) {
  SearchResults results = TRY(read_hits(reply["results"], "content"));
  results.answer = reply["answer"].string();
  return results;
}

SearchRequest exa_request(const std::string& query, const std::string& key) {
  // Exa has deprecated `numSentences`.
  const Json contents{{"highlights", {{"maxCharacters", snippet_length}}}};
  return {
      "/search", {{"x-api-key", key}}, {{"query", query}, {"numResults", hit_count}, {"contents", contents}}};
}

Result<SearchResults> read_exa(const Json& reply) { return read_hits(reply["results"], "highlights"); }

SearchRequest keenable_request(const std::string& query, const std::string& key) {
  SearchRequest request{
      key.empty() ? "/v1/search/public" : "/v1/search",
      {{"X-Keenable-Title", "skiff"}},
      {{"query", query}, {"max_results", hit_count}, {"snippet_max_length", snippet_length}}};
  if (!key.empty()) request.headers.emplace_back("X-API-Key", key);
  return request;
}

Result<SearchResults> read_keenable(const Json& reply) { return read_hits(reply["results"], "snippet"); }

constexpr auto providers = std::to_array<SearchProvider>({
    {"brave", "BRAVE_API_KEY", "https://api.search.brave.com", true, brave_request, read_brave},
    {"tavily", "TAVILY_API_KEY", "https://api.tavily.com", true, tavily_request, read_tavily},
    {"exa", "EXA_API_KEY", "https://api.exa.ai", true, exa_request, read_exa},
    {"keenable", "KEENABLE_API_KEY", "https://api.keenable.ai", false, keenable_request, read_keenable},
});

}  // namespace

std::span<const SearchProvider> search_providers() { return providers; }

}  // namespace skiff::tools
