#pragma once

#include <vector>

#include "engine/web/dom/event_target.h"

namespace skiff::web {

class GlobalScope;
struct EventInit;

// A subclass passes its own dictionary on: `Event(Atom(type), event_flags(init))`.
template <class Init>
EventFlags event_flags(const Init& init) {
  return (init.bubbles ? EventFlags::Bubbles : EventFlags::None) |
         (init.cancelable ? EventFlags::Cancelable : EventFlags::None) |
         (init.composed ? EventFlags::Composed : EventFlags::None);
}

// https://dom.spec.whatwg.org/#interface-event
class Event : public js::Wrappable {
  SKIFF_INTERFACE(Event);

 public:
  enum class Phase : uint8_t { None, Capturing, AtTarget, Bubbling };

  explicit Event(Atom type, EventFlags flags = EventFlags::None);
  ~Event() override;
  static Event* create(std::string_view type, const EventInit& init);

  Atom type() const { return type_; }
  EventTarget* target() const { return target_; }
  EventTarget* src_element() const { return target_; }
  EventTarget* current_target() const { return current_target_; }
  EventTarget* related_target() const { return related_target_; }
  std::vector<EventTarget*> composed_path() const;
  Phase event_phase() const { return phase_; }
  bool bubbles() const { return bubbles_; }
  bool cancelable() const { return cancelable_; }
  bool composed() const { return composed_; }
  bool is_trusted() const { return is_trusted_; }
  double time_stamp() const { return time_stamp_; }

  void stop_propagation() { stopped_ = true; }
  void stop_immediate_propagation() { stopped_ = stopped_immediately_ = true; }
  bool cancel_bubble() const { return stopped_; }
  void set_cancel_bubble(bool cancel) { stopped_ |= cancel; }
  void prevent_default() { cancelled_ |= cancelable_ && !in_passive_listener_; }
  bool default_prevented() const { return cancelled_; }
  bool return_value() const { return !cancelled_; }
  void set_return_value(bool value) {
    if (!value) prevent_default();
  }
  void init_event(std::string_view type, bool bubbles, bool cancelable);

  void set_trusted(bool trusted) { is_trusted_ = trusted; }
  void set_related_target(EventTarget* target) { related_target_ = target; }
  // Listeners see this as the target: the document, for a window's load and unload events.
  void set_target_override(EventTarget* target) { target_override_ = target; }
  bool is_dispatching() const { return dispatching_; }
  bool is_initialized() const { return initialized_; }
  void mark_uninitialized() { initialized_ = false; }
  // Where dispatch began, before any retargeting. Null outside dispatch.
  EventTarget* original_target() const { return path_.empty() ? nullptr : path_.front().target.Get(); }
  // Whether it triggers activation behaviour: a MouseEvent of type click.
  virtual bool is_activation_event() const { return false; }

  void Trace(js::Visitor* visitor) const override;

 private:
  friend class EventDispatch;

  struct PathItem {
    js::Member<EventTarget> target;
    js::Member<EventTarget> visible_target;
    js::Member<EventTarget> related_target;
    bool is_at_target;
    bool in_shadow_tree;
    bool root_of_closed_tree;
    bool slot_in_closed_tree;

    void Trace(js::Visitor* visitor) const { js::trace(visitor, target, visible_target, related_target); }
  };

  Atom type_;
  js::Member<EventTarget> target_;
  js::Member<EventTarget> current_target_;
  js::Member<EventTarget> related_target_;
  js::Member<EventTarget> target_override_;
  std::vector<PathItem> path_;
  double time_stamp_;
  Phase phase_ = Phase::None;
  bool bubbles_;
  bool cancelable_;
  bool composed_;
  bool is_trusted_ = false;
  bool stopped_ = false;
  bool stopped_immediately_ = false;
  bool cancelled_ = false;
  bool in_passive_listener_ = false;
  bool initialized_ = true;
  bool dispatching_ = false;
};

// What window.event reads; null outside a listener.
Event* current_event(GlobalScope& global);

}  // namespace skiff::web
