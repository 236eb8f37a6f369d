#include "engine/web/fetch/cors.h"

#include "base/strings.h"
#include "engine/runtime/clock.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/fetch/http_rules.h"
#include "url/http_syntax.h"

namespace skiff::web {
namespace {

std::unexpected<Error> refuse(const FetchRequest& request, std::string_view origin, std::string_view reason) {
  return fail(FetchError::Cors,
              concat("CORS blocks ", request.url.href(), " for origin ", origin, ": ", reason));
}

// Nothing if the list is malformed.
std::optional<std::vector<std::string>> token_list(const ResponseHead& response, std::string_view name) {
  std::vector<std::string> items = response.headers.get_split(name);
  std::erase(items, "");
  if (!std::ranges::all_of(items, url::is_http_token)) return std::nullopt;
  return items;
}

std::string question_of(const FetchRequest& request, std::string_view origin) {
  return concat(origin, ' ', request.url.href_without_fragment(), ' ', request.method,
                request.credentials == CredentialsMode::Include ? " + " : " - ",
                join(cors_unsafe_header_names(request.headers), ","));
}

}  // namespace

std::vector<std::string> cors_unsafe_header_names(const HeaderList& headers) {
  std::vector<std::string> names;
  for (const auto& [name, value] : headers.sorted_and_combined())
    if (!is_cors_safelisted_request_header(name, value)) names.push_back(name);
  return names;
}

bool needs_preflight(const FetchRequest& request) {
  return request.force_preflight || !is_cors_safelisted_method(request.method) ||
         !cors_unsafe_header_names(request.headers).empty();
}

Result<void> check_cors(const FetchRequest& request, std::string_view origin, const ResponseHead& response) {
  const std::optional<std::string> allowed = response.headers.get("Access-Control-Allow-Origin");
  const bool has_credentials = request.credentials == CredentialsMode::Include;
  if (!allowed) return refuse(request, origin, "the response has no Access-Control-Allow-Origin header");
  if (*allowed == "*" && has_credentials)
    return refuse(request, origin, "Access-Control-Allow-Origin is *, but the request has credentials");
  if (*allowed != "*" && *allowed != origin)
    return refuse(request, origin, concat("Access-Control-Allow-Origin is ", *allowed));
  if (has_credentials && response.headers.get("Access-Control-Allow-Credentials") != "true")
    return refuse(request, origin, "Access-Control-Allow-Credentials is not true");
  return {};
}

Result<void> check_preflight(const FetchRequest& request, std::string_view origin,
                             const ResponseHead& response) {
  if (const Result<void> shared = check_cors(request, origin, response); !shared)
    return fail(FetchError::Cors, concat("in its preflight, ", shared.error().message));
  if (!response.is_ok())
    return refuse(request, origin, concat("the preflight's status is ", response.status));
  const auto methods = token_list(response, "Access-Control-Allow-Methods");
  const auto names = token_list(response, "Access-Control-Allow-Headers");
  if (!methods || !names)
    return refuse(request, origin, "the preflight's list of methods or headers is malformed");

  const auto has_wildcard = [&](const std::vector<std::string>& list) {
    return request.credentials != CredentialsMode::Include && std::ranges::contains(list, "*");
  };
  if (!is_cors_safelisted_method(request.method) && !std::ranges::contains(*methods, request.method) &&
      !has_wildcard(*methods))
    return refuse(request, origin, concat("Access-Control-Allow-Methods lacks ", request.method));
  // As in Chromium, the wildcard covers Authorization too.
  if (has_wildcard(*names)) return {};
  for (const std::string& name : cors_unsafe_header_names(request.headers)) {
    if (std::ranges::none_of(*names,
                             [&](const std::string& allowed) { return equals_ignoring_case(allowed, name); }))
      return refuse(request, origin, concat("Access-Control-Allow-Headers lacks ", name));
  }
  return {};
}

bool PreflightCache::allows(const FetchRequest& request, std::string_view origin) const {
  const auto found = expiry_ms_.find(question_of(request, origin));
  return found != expiry_ms_.end() && runtime::page_time_ms() < found->second;
}

void PreflightCache::store(const FetchRequest& request, std::string_view origin,
                           const ResponseHead& response) {
  constexpr size_t max_entries = 1024;
  constexpr int64_t default_seconds = 5;
  constexpr int64_t max_seconds = 7200;
  if (expiry_ms_.size() >= max_entries) expiry_ms_.clear();
  const int64_t seconds =
      parse_integer(response.headers.get("Access-Control-Max-Age").value_or("")).value_or(default_seconds);
  expiry_ms_[question_of(request, origin)] =
      runtime::page_time_ms() + (1000.0 * static_cast<double>(std::min(seconds, max_seconds)));
}

}  // namespace skiff::web
