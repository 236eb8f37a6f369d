#pragma once

#include "engine/web/dom/event.h"
#include "idl/security_policy_violation_event_init.h"

namespace skiff::web {

// https://w3c.github.io/webappsec-csp/#violation-events
class SecurityPolicyViolationEvent final : public Event {
  SKIFF_INTERFACE(SecurityPolicyViolationEvent);

 public:
  SecurityPolicyViolationEvent(Atom type, const SecurityPolicyViolationEventInit& init)
      : Event(type, event_flags(init)), details_(init) {}
  static SecurityPolicyViolationEvent* create(std::string_view type,
                                              const SecurityPolicyViolationEventInit& init) {
    return js::make<SecurityPolicyViolationEvent>(Atom(type), init);
  }

  const std::string& document_uri() const { return details_.document_uri; }
  const std::string& referrer() const { return details_.referrer; }
  const std::string& blocked_uri() const { return details_.blocked_uri; }
  const std::string& effective_directive() const { return details_.effective_directive; }
  const std::string& violated_directive() const { return details_.violated_directive; }
  const std::string& original_policy() const { return details_.original_policy; }
  const std::string& source_file() const { return details_.source_file; }
  const std::string& sample() const { return details_.sample; }
  const std::string& disposition() const { return details_.disposition; }
  uint16_t status_code() const { return details_.status_code; }
  uint32_t line_number() const { return details_.line_number; }
  uint32_t column_number() const { return details_.column_number; }

 private:
  SecurityPolicyViolationEventInit details_;
};

}  // namespace skiff::web
