#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/dom/event.h"

namespace skiff::web {

struct ToggleEventInit;

// https://html.spec.whatwg.org/#the-toggleevent-interface
class ToggleEvent final : public Event {
  SKIFF_INTERFACE(ToggleEvent);

 public:
  ToggleEvent(Atom type, EventFlags flags, std::string old_state, std::string new_state)
      : Event(type, flags), old_state_(std::move(old_state)), new_state_(std::move(new_state)) {}
  static ToggleEvent* create(std::string_view type, const ToggleEventInit& init);

  const std::string& old_state() const { return old_state_; }
  const std::string& new_state() const { return new_state_; }

 private:
  std::string old_state_;
  std::string new_state_;
};

// Only opening can be cancelled, which gives false.
bool fire_before_toggle(Element& element, bool opening);
// Changes made before the event has fired merge into one.
void queue_toggle_event(Element& element, bool opening);

}  // namespace skiff::web
