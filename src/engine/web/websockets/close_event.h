#pragma once

#include "engine/web/dom/event.h"
#include "idl/close_event_init.h"

namespace skiff::web {

// https://websockets.spec.whatwg.org/#the-closeevent-interface
class CloseEvent final : public Event {
  SKIFF_INTERFACE(CloseEvent);

 public:
  CloseEvent(Atom type, const CloseEventInit& init)
      : Event(type, event_flags(init)), reason_(init.reason), code_(init.code), was_clean_(init.was_clean) {}
  static CloseEvent* create(std::string_view type, const CloseEventInit& init) {
    return js::make<CloseEvent>(Atom(type), init);
  }

  bool was_clean() const { return was_clean_; }
  uint16_t code() const { return code_; }
  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
  uint16_t code_;
  bool was_clean_;
};

}  // namespace skiff::web
