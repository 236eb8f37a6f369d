#pragma once

#include "base/atom.h"
#include "engine/js/wrappable.h"

namespace skiff::web {

class Event;
class EventListenerList;
class Node;

enum class EventFlags : uint8_t { None = 0, Bubbles = 1, Cancelable = 2, Composed = 4 };

constexpr EventFlags operator|(EventFlags a, EventFlags b) {
  return static_cast<EventFlags>(std::to_underlying(a) | std::to_underlying(b));
}

// Script's methods are in event_listeners.h. https://dom.spec.whatwg.org/#interface-eventtarget
class EventTarget : public js::Wrappable {
  SKIFF_INTERFACE(EventTarget);

 public:
  EventTarget();
  ~EventTarget() override;
  static EventTarget* create();

  // Leaves isTrusted as it is. False if the event was cancelled.
  bool dispatch(Event& event);
  bool has_listeners(Atom type) const;
  EventListenerList* listeners() const { return listeners_; }
  EventListenerList& ensure_listeners();

  virtual Node* as_node() { return nullptr; }
  // The next target in the event's path.
  virtual EventTarget* parent_for_event(const Event& event) { return nullptr; }
  virtual void listener_added(Atom type) {}

  // https://dom.spec.whatwg.org/#eventtarget-activation-behavior
  virtual bool has_activation_behavior() const { return false; }
  virtual void activate(Event& event) {}
  virtual void before_activation() {}
  virtual void activation_cancelled() {}
  // Offered a trusted event that nobody cancelled, from the target upwards, until one returns true.
  virtual bool handle_default(Event& event) { return false; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<EventListenerList> listeners_;
};

// Dispatch a trusted event; they need no scope. False if it was cancelled.
bool fire_event(EventTarget& target, Atom type, EventFlags flags = EventFlags::None);
bool fire_event(EventTarget& target, Event& event);

}  // namespace skiff::web
