#pragma once

#include "engine/web/dom/event.h"

namespace skiff::web {

// Its returnValue is a string, where other events have a boolean.
// https://html.spec.whatwg.org/#beforeunloadevent
class BeforeUnloadEvent final : public Event {
  SKIFF_INTERFACE(BeforeUnloadEvent);

 public:
  using Event::Event;

  const std::string& message() const { return message_; }
  void set_message(std::string message) { message_ = std::move(message); }

 private:
  std::string message_;
};

}  // namespace skiff::web
