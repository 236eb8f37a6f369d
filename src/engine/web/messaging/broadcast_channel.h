#pragma once

#include "base/json.h"
#include "engine/web/dom/event_target.h"
#include "engine/web/html/structured_clone.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts
class BroadcastChannel final : public EventTarget {
  SKIFF_INTERFACE(BroadcastChannel);

 public:
  BroadcastChannel(GlobalScope& global, std::string name);
  static BroadcastChannel* create(std::string name);

  const std::string& name() const { return name_; }
  Result<void> post_message(js::Local message);
  void close();

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
  std::string name_;
  uint64_t id_ = 0;
  bool is_closed_ = false;
};

// The notice broadcast.post, from another tab.
void receive_broadcast(const Json& params, std::string bytes);

}  // namespace skiff::web
