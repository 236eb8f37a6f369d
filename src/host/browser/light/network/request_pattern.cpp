#include "host/browser/light/network/request_pattern.h"

#include "base/strings.h"
#include "host/cdp/message.h"

namespace skiff::browser {
namespace {

// `*` is any run of characters, `?` is one or none, and a backslash makes the next one plain.
bool matches_glob(std::string_view pattern, std::string_view text) {
  // Which lengths of the text the pattern so far can have taken.
  std::vector<char> reached(text.size() + 1);
  reached[0] = 1;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '*') {
      std::fill(std::ranges::find(reached, 1), reached.end(), 1);
      continue;
    }
    const bool is_any = pattern[at] == '?';
    if (pattern[at] == '\\' && at + 1 < pattern.size()) ++at;
    for (size_t length = text.size(); length > 0; --length)
      reached[length] = static_cast<char>(is_any ? reached[length] || reached[length - 1]
                                                 : reached[length - 1] && text[length - 1] == pattern[at]);
    if (!is_any) reached[0] = 0;
  }
  return reached.back() != 0;
}

}  // namespace

std::string_view intercepted_type(std::string_view resource_type) {
  return is_one_of(resource_type, {"Fetch", "EventSource", "Preflight"}) ? "XHR" : resource_type;
}

Result<RequestPattern> RequestPattern::from_json(const Json& json) {
  RequestPattern pattern;
  if (json.contains("urlPattern")) pattern.url_ = json["urlPattern"].string();
  const std::string& type = json["resourceType"].string();
  if (!is_one_of(type, {"", "Document", "Stylesheet", "Image", "Media", "Font", "Script", "XHR", "Fetch",
                        "EventSource", "Ping", "CSPViolationReport", "Other"}))
    return fail(cdp::bad_params, concat("Unknown resource type in fetch filter: '", type, "'"));
  pattern.resource_type_ = intercepted_type(type);
  const std::string& stage = json["requestStage"].string();
  if (!is_one_of(stage, {"", "Request", "Response"}))
    return fail(cdp::bad_params, concat("Unsupported request stage '", stage, "'"));
  if (stage == "Response") pattern.stage_ = Stage::Response;
  return pattern;
}

bool RequestPattern::matches(const Exchange& exchange, Stage stage) const {
  return stage == stage_ &&
         (resource_type_.empty() || resource_type_ == intercepted_type(exchange.resource_type)) &&
         (url_ == "*" || matches_glob(url_, exchange.sent.request.url.href()));
}

}  // namespace skiff::browser
