#include "host/tools/governed/policy.h"

#include <set>

#include "base/strings.h"
#include "base/text_file.h"
#include "host/io/files.h"
#include "host/io/log.h"
#include "host/io/process.h"
#include "host/store/digest.h"
#include "host/tools/shape.h"
#include "url/host.h"

namespace skiff::tools::governed {
namespace {

// In the order of their bits.
constexpr auto capabilities = std::to_array<std::string_view>({"read", "action", "write", "execute"});
constexpr std::string_view sacred_key = "content.security.sacred_domains";
constexpr int64_t schema_version = 3;

Shape policy_shape() {
  const Shape mode = Shape::choice({"enforce", "observe"});
  const Shape patterns = Shape::list(Shape::text(1));
  const Shape grant = Shape::object(
      {{"id", Shape::text(1).required()},
       {"hosts", Shape::object({{"allow", Shape(patterns).required()}, {"deny", patterns}}).required()},
       {"allowed", Shape::list(Shape::choice({capabilities.begin(), capabilities.end()})).required()},
       {"mode", mode},
       {"description", Shape::any()}});
  const Shape setting = Shape::object({{"key", Shape::text().required()},
                                       {"value", Shape::any().required()},
                                       {"level", Shape::choice({"mandatory", "recommended"})}});
  return Shape::object({{"schema", Shape::integer().required()},
                        {"name", Shape::text().required()},
                        {"version", Shape::text().required()},
                        {"mode", mode},
                        {"grants", Shape::list(grant).required()},
                        {"config", Shape::list(setting)},
                        {"identity", Shape::any()},
                        {"organization", Shape::any()}});
}

// As URLs spell it, less a final dot. Empty if it is no host.
std::string plain_host(std::string_view host) {
  std::string parsed = host.contains('*') ? "" : url::parse_host(host).value_or("");
  if (parsed.ends_with('.')) parsed.pop_back();
  return parsed;
}

Result<void> check_patterns(const Json& patterns) {
  for (const Json& each : patterns.items()) {
    const std::string& pattern = each.string();
    if (pattern != "*" && plain_host(pattern.substr(pattern.starts_with("*.") ? 2 : 0)).empty())
      return fail(concat(each.dump(), " is not a host, *.suffix or *"));
  }
  return {};
}

// How specific the best matching pattern is; 0 for none.
size_t best_match(const Json& patterns, const std::string& host) {
  size_t best = 0;
  for (const Json& each : patterns.items()) {
    const std::string& pattern = each.string();
    if (pattern == "*") best = std::max<size_t>(best, 1);
    if (!host.empty() && plain_host(pattern) == host) best = SIZE_MAX;
    if (!pattern.starts_with("*.")) continue;
    if (const std::string suffix = '.' + plain_host(pattern.substr(2)); host.ends_with(suffix))
      best = std::max(best, suffix.size());
  }
  return best;
}

}  // namespace

Json capability_names(unsigned set) {
  Json names = Json::array();
  for (size_t i = 0; i < capabilities.size(); ++i)
    if ((set & (1U << i)) != 0) names.push(capabilities[i]);
  return names;
}

unsigned capabilities_named(const Json& names) {
  unsigned set = 0;
  for (size_t i = 0; i < capabilities.size(); ++i)
    if (std::ranges::contains(names.items(), Json(capabilities[i]))) set |= 1U << i;
  return set;
}

Json Policy::default_settings() {
  return {{std::string(sacred_key), Json::array()}, {"browser.tabs.allow_close", true},
          {"browser.screenshots.enabled", true},    {"channels.mcp.enabled", true},
          {"privacy.preserve_target_names", true},  {"audit.availability", "keep_working"}};
}

Result<void> Policy::read_config() {
  std::set<std::string> seen;
  for (const Json& entry : document_["config"].items()) {
    const std::string& key = entry["key"].string();
    const Json& value = entry["value"];
    if (!seen.insert(key).second) return fail(concat("the setting '", key, "' is given twice"));
    if (is_one_of(key, {"browser.startup", "channels.cli.enabled", "policy.user.enabled"})) continue;
    if (!settings_.contains(key)) return fail(concat("the setting '", key, "' is unknown"));
    const Shape shape = key == sacred_key          ? Shape::list(Shape::text(1))
                        : settings_[key].is_bool() ? Shape::boolean()
                                                   : Shape::choice({"keep_working", "require_audit"});
    TRY(shape.check(value, key));
    TRY(check_patterns(value));
    settings_.set(key, value);
  }
  return {};
}

Result<Policy> Policy::parse(std::string_view file_content) {
  Policy policy;
  policy.document_ = TRY(Json::parse(decode_text_file(file_content)));
  const Json& document = policy.document_;
  TRY(policy_shape().check(document, "policy"));
  if (document["schema"].integer() != schema_version)
    return fail(concat("'schema' must be ", schema_version));
  std::set<std::string> ids;
  for (const Json& grant : document["grants"].items()) {
    if (!ids.insert(grant["id"].string()).second)
      return fail(concat("two grants have the id ", grant["id"].dump()));
    TRY(check_patterns(grant["hosts"]["allow"]));
    TRY(check_patterns(grant["hosts"]["deny"]));
  }
  TRY(policy.read_config());
  policy.digest_ = store::sha256(store::canonical_json(document));
  return policy;
}

Verdict Policy::deny(std::string_view reason, std::string_view rule, const Json& grant,
                     std::string_view subject) const {
  const std::string id =
      store::sha256(concat(digest_, '\n', reason, '\n', rule, '\n', subject)).substr(0, 12);
  const bool only_observes =
      grant.contains("mode") ? grant["mode"].string() == "observe" : mode() == "observe";
  return {reason, rule, grant["id"].string(), "D-" + id, only_observes && reason != "protected_host"};
}

Verdict Policy::decide(std::string_view given_host, unsigned needs) const {
  if (!is_given()) return {};
  const std::string host = plain_host(given_host);
  if (best_match(settings_[sacred_key], host) > 0) return deny("protected_host", "denied_host", {}, host);
  const Json* covering = nullptr;
  const Json* excluding = nullptr;
  for (const Json& grant : document_["grants"].items()) {
    const size_t denied = best_match(grant["hosts"]["deny"], host);
    const bool covers = best_match(grant["hosts"]["allow"], host) > denied;
    if (covers && (needs & ~capabilities_named(grant["allowed"])) == 0)
      return {.grant_id = grant["id"].string()};
    if (covers && !covering) covering = &grant;
    if (!covers && denied > 0 && !excluding) excluding = &grant;
  }
  if (covering) return deny("capability_denied", "capability", *covering, concat(host, ' ', needs));
  return excluding ? deny("host_denied", "denied_host", *excluding, host)
                   : deny("host_denied", "unmatched_host", {}, host);
}

Verdict Policy::decide_use(std::string_view tool, bool closes_tab) const {
  if (!settings_["channels.mcp.enabled"].boolean()) return deny("channel_denied", "channel", {}, {});
  if (closes_tab && !settings_["browser.tabs.allow_close"].boolean())
    return deny("tab_close_denied", "tab_close", {}, {});
  if (is_one_of(tool, {"browser_screenshot", "browser_record"}) &&
      !settings_["browser.screenshots.enabled"].boolean())
    return deny("capability_denied", "capability", {}, "screenshots");
  return {};
}

Json Policy::explain() const {
  unsigned granted = is_given() ? 0 : Read | Action | Write | Execute;
  Json grants = Json::array();
  for (const Json& grant : document_["grants"].items()) {
    granted |= capabilities_named(grant["allowed"]);
    grants.push({{"id", grant["id"]},
                 {"hosts", grant["hosts"]},
                 {"allowed", grant["allowed"]},
                 {"mode", grant.contains("mode") ? grant["mode"] : mode()}});
  }
  return {{"capabilities", capability_names(granted)},
          {"grants", std::move(grants)},
          {"settings", settings_},
          {"mode", is_given() ? mode() : "unrestricted"}};
}

PolicyFile::PolicyFile() : path_(io::environment_variable("GHOSTLIGHT_POLICY_FILE").value_or("")) {
  if (path_.empty()) policy_.emplace();
  refresh();
}

const Policy* PolicyFile::refresh() {
  if (!path_.empty()) {
    Result<std::string> content = io::read_file(path_);
    const bool is_same = last_read_ && last_read_->has_value() == content.has_value() &&
                         (!content || **last_read_ == *content);
    if (!is_same) {
      if (Result<Policy> parsed = content.and_then(Policy::parse))
        policy_ = std::move(*parsed);
      else
        log::warn("policy",
                  concat(path_, ": ", parsed.error().message,
                         policy_ ? "; the last good policy stays" : "; all browser work is blocked"));
      last_read_ = std::move(content);
    }
  }
  return policy_ ? &*policy_ : nullptr;
}

}  // namespace skiff::tools::governed
