#pragma once

#include "base/result.h"
#include "engine/web/csp/policy.h"

namespace skiff::web {
class Element;
class GlobalScope;
}  // namespace skiff::web

namespace skiff::web::csp {

// The kind of a check's error. It has been logged already.
inline constexpr ErrorKind blocked_by_policy{"BlockedByCsp"};

struct Violation {
  std::string_view directive;
  // An address, or "inline", "eval" or "wasm-eval".
  std::string blocked;
  std::string_view source;
  Element* element = nullptr;
};

// As much of an address as a report may hold.
std::string blocked_address(url::Url url);

// Logs it, fires `securitypolicyviolation` in a later task, and posts it to the policy's report-uri.
void report(GlobalScope& global, const Policy& policy, const Violation& violation);

}  // namespace skiff::web::csp
