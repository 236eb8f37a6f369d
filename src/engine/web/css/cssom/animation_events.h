#pragma once

#include "engine/web/dom/event.h"
#include "idl/animation_event_init.h"
#include "idl/transition_event_init.h"

namespace skiff::web {

class TimedEvent : public Event {
 public:
  TimedEvent(Atom type, EventFlags flags, std::string name, double elapsed_time,
             std::string pseudo_element = {})
      : Event(type, flags),
        name_(std::move(name)),
        elapsed_time_(elapsed_time),
        pseudo_element_(std::move(pseudo_element)) {}

  const std::string& name() const { return name_; }
  double elapsed_time() const { return elapsed_time_; }
  const std::string& pseudo_element() const { return pseudo_element_; }

 private:
  std::string name_;
  double elapsed_time_;
  std::string pseudo_element_;
};

// https://drafts.csswg.org/css-animations/#interface-animationevent
class AnimationEvent final : public TimedEvent {
  SKIFF_INTERFACE(AnimationEvent);

 public:
  using TimedEvent::TimedEvent;
  static AnimationEvent* create(std::string_view type, const AnimationEventInit& init) {
    return js::make<AnimationEvent>(Atom(type), event_flags(init), init.animation_name, init.elapsed_time,
                                    init.pseudo_element);
  }
};

// https://drafts.csswg.org/css-transitions/#interface-transitionevent
class TransitionEvent final : public TimedEvent {
  SKIFF_INTERFACE(TransitionEvent);

 public:
  using TimedEvent::TimedEvent;
  static TransitionEvent* create(std::string_view type, const TransitionEventInit& init) {
    return js::make<TransitionEvent>(Atom(type), event_flags(init), init.property_name, init.elapsed_time,
                                     init.pseudo_element);
  }
};

}  // namespace skiff::web
