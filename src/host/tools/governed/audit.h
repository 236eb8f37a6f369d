#pragma once

#include <deque>

#include "host/tools/governed/policy.h"

namespace skiff::tools::governed {

// One JSON line for each call, in the file that GHOSTLIGHT_AUDIT_FILE names.
class AuditLog {
 public:
  AuditLog();

  // False if the line is not in the file yet.
  bool append(const Json& entry);
  // Writes the lines that could not be written before. False while some remain.
  bool catch_up();

 private:
  std::string path_;
  std::deque<std::string> unwritten_;
};

// {calls, denied: [...]}: the calls of an audit log that the policy would deny.
Result<Json> simulate(const Policy& policy, std::string_view log);

}  // namespace skiff::tools::governed
