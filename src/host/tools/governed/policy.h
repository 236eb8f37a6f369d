#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"

namespace skiff::tools::governed {

// A set of these is what a call needs, and what a grant allows.
enum Capability : uint8_t { Read = 1U << 0U, Action = 1U << 1U, Write = 1U << 2U, Execute = 1U << 3U };
Json capability_names(unsigned capabilities);
unsigned capabilities_named(const Json& names);

struct Verdict {
  // An observed denial is only logged.
  bool stops_call() const { return !reason.empty() && !is_observed; }

  // Empty when it is permitted.
  std::string_view reason;
  std::string_view rule;
  std::string grant_id;
  std::string denial_id;
  bool is_observed = false;
};

// Which hosts may be used for what. The default one opens them all.
class Policy {
 public:
  static Result<Policy> parse(std::string_view file_content);

  // With no needs, whether a tab may be at the host at all.
  Verdict decide(std::string_view host, unsigned needs) const;
  // Whether the settings let this tool be used so, on any host.
  Verdict decide_use(std::string_view tool, bool closes_tab) const;

  bool is_given() const { return !document_.is_null(); }
  const std::string& digest() const { return digest_; }
  std::string_view mode() const { return document_["mode"].string() == "observe" ? "observe" : "enforce"; }
  bool preserves_target_names() const { return settings_["privacy.preserve_target_names"].boolean(); }
  bool requires_audit() const { return settings_["audit.availability"].string() == "require_audit"; }
  // {capabilities, grants, settings, mode}
  Json explain() const;

 private:
  static Json default_settings();
  Result<void> read_config();
  Verdict deny(std::string_view reason, std::string_view rule, const Json& grant,
               std::string_view subject) const;

  Json document_;
  std::string digest_ = "unrestricted";
  Json settings_ = default_settings();
};

// The policy that GHOSTLIGHT_POLICY_FILE names, as it is now.
class PolicyFile {
 public:
  PolicyFile();
  // Reads the file again. Null until it has once been valid.
  const Policy* refresh();

 private:
  std::string path_;
  std::optional<Result<std::string>> last_read_;
  std::optional<Policy> policy_;
};

}  // namespace skiff::tools::governed
