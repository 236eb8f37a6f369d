#include "host/batch/outcome.h"

#include "base/strings.h"

namespace skiff::batch {
namespace {

constexpr int record_version = 1;

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json number_or_null(int64_t number) { return number == 0 ? Json() : Json(number); }

}  // namespace

Failure Failure::of(const Error& error) {
  if (!error.kind.name.empty()) return {std::string(error.kind.name), error.message};
  constexpr std::string_view prefix = "navigation failed: ";
  std::string_view text = error.message;
  if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
  const std::string_view kind = text.substr(0, text.find(':'));
  if (kind.empty() || !is_ascii_upper(kind[0]) || !std::ranges::all_of(kind, is_ascii_alpha))
    return {text.contains("is a download") ? "NotAPage" : "PageError", std::string(text)};
  return {std::string(kind),
          std::string(kind.size() < text.size() ? trim(text.substr(kind.size() + 1)) : text)};
}

bool Outcome::is_worth_retrying() const {
  if (!error || has_run_script) return false;
  const Failure failure = Failure::of(*error);
  if (failure.kind == "HttpError")
    return std::ranges::contains(std::array{408, 429, 500, 502, 503, 504}, status);
  if (failure.kind == "RobotsBlocked") return failure.message.contains("answered HTTP 5");
  return is_one_of(failure.kind, {"CouldntResolveHost", "CouldntConnect", "ProxyFailure", "OperationTimedout",
                                  "EmptyResponse", "ConnectionLost", "TruncatedResponse", "NetworkError",
                                  "NavigationTimeout", "PageCrashed"});
}

std::string describe(const Item& item, const Outcome& outcome, bool lists_links) {
  Json record{{"version", record_version},
              {"url", item.url},
              {"row", number_or_null(item.row)},
              {"depth", item.is_sitemap() ? Json() : Json(item.depth)},
              {"source", text_or_null(item.source)},
              {"attempts", item.problem.empty() ? item.attempts + 1 : 0},
              {"final_url", text_or_null(outcome.final_url)},
              {"http_status", number_or_null(outcome.status)},
              {"title", text_or_null(outcome.title)},
              {"error", nullptr},
              {"content", outcome.content}};
  if (outcome.error) {
    const Failure failure = Failure::of(*outcome.error);
    record.set("error", {{"kind", failure.kind}, {"message", failure.message}});
  }
  if (lists_links) record.set("links", Json::Array(outcome.links.begin(), outcome.links.end()));
  if (!outcome.log.empty()) record.set("log", outcome.log);
  if (!outcome.notice.empty()) record.set("notice", outcome.notice);
  std::string line = record.dump();
  line.pop_back();
  return concat(line, ",\"result\":", outcome.result.empty() ? "null" : outcome.result,
                ",\"input\":", item.fields.empty() ? "null" : item.fields, '}');
}

}  // namespace skiff::batch
