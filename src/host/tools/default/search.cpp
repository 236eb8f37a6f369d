#include "base/strings.h"
#include "host/io/log.h"
#include "host/io/process.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/search/providers.h"

namespace skiff::tools {
namespace {

constexpr size_t max_reply_bytes = 8U << 20U;

std::string refusal(int status) {
  std::string_view cause = status >= 500 ? "ServerError" : "RequestRefused";
  if (status == 401 || status == 403) cause = "Unauthorized";
  if (status == 429) cause = "RateLimited";
  // Tavily has two codes of its own for a used-up plan.
  if (status == 402 || status == 432 || status == 433) cause = "QuotaExceeded";
  return concat(cause, " (HTTP ", status, ")");
}

std::string one_line(std::string_view text) { return strip_and_collapse_whitespace(text); }

std::string format_results(const SearchResults& results, const net::Network& network) {
  std::string text = results.answer.empty() ? "" : concat("**Answer:** ", one_line(results.answer), "\n\n");
  int number = 0;
  for (const auto& [title, url, snippet] : results.hits)
    if (!network.is_blocked(url))
      text += concat(++number, ". **", one_line(trim(title).empty() ? url : title), "** — ", one_line(url),
                     "\n   ", one_line(snippet), "\n\n");
  return text.empty() ? "No results." : text;
}

struct Search {
  std::string query;
  int64_t timeout = 10000;

  static Tool declare() {
    return tool<Search>({"search", "Search the web",
                         "Search the web for titles, URLs and snippets. The current page stays.", OpenWorld},
                        {param("query", &Search::query, "What to search for."),
                         param("timeout", &Search::timeout, "Milliseconds to wait for each provider.")});
  }

  Task<Result<SearchResults>> ask(net::Network& network, const SearchProvider& provider,
                                  std::string key) const {
    const auto gateway = io::environment_variable("SKIFF_SEARCH_URL");
    SearchRequest described = provider.request(query, key);
    const std::string base = gateway ? concat(*gateway, "/", provider.name) : std::string(provider.origin);
    net::Request request{.url = CO_UNWRAP(net::parse_url(base + described.path)),
                         .headers = std::move(described.headers),
                         .timeout = std::max<int64_t>(timeout, 1)};
    request.headers.insert(request.headers.end(),
                           {{"Accept", "application/json"}, {"User-Agent", network.options().user_agent}});
    if (!described.body.is_null()) {
      request.method = "POST";
      request.headers.emplace_back("Content-Type", "application/json");
      request.body = described.body.dump();
    }
    const net::Response response = CO_TRY(network.transport().send(std::move(request)));
    if (response.status != 200) co_return fail(refusal(response.status));
    const std::string text = CO_TRY(net::read_all(*response.body, max_reply_bytes));
    co_return provider.read(Json::parse(text).value_or(Json()));
  }

  Task<Result<Reply>> run(Session& session) const {
    if (trim(query).empty()) co_return fail(driver::invalid_params, "the query is empty");
    if (session.secrets().scrub(query) != query)
      co_return fail(driver::invalid_params, "a query must not hold a secret");
    net::Network& network = session.environment().launcher.network();
    std::string failure;
    for (const SearchProvider& provider : search_providers()) {
      const std::string key(trim(io::environment_variable(std::string(provider.key_variable)).value_or("")));
      const std::string& only = session.environment().search_provider;
      if (!only.empty() && provider.name != only) continue;
      if (key.empty() && provider.needs_key && !only.empty())
        co_return fail(concat(only, " search failed: ", provider.key_variable, " is not set"));
      if (key.empty() && provider.needs_key) continue;
      const Result<SearchResults> results = co_await ask(network, provider, key);
      if (results) co_return format_results(*results, network);
      failure = concat(provider.name, " search failed: ", net::describe(results.error()));
      log::warn("search", failure);
    }
    co_return fail(failure);
  }
};

}  // namespace

std::vector<Tool> search_tools() { return {Search::declare()}; }

}  // namespace skiff::tools
