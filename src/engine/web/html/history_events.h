#pragma once

#include "engine/web/dom/event.h"
#include "idl/hash_change_event_init.h"
#include "idl/page_transition_event_init.h"
#include "idl/pop_state_event_init.h"

// https://html.spec.whatwg.org/#nav-traversal-event-interfaces
namespace skiff::web {

class HashChangeEvent final : public Event {
  SKIFF_INTERFACE(HashChangeEvent);

 public:
  HashChangeEvent(std::string_view type, const HashChangeEventInit& init)
      : Event(Atom(type), event_flags(init)), old_url_(init.old_url), new_url_(init.new_url) {}
  static HashChangeEvent* create(std::string_view type, const HashChangeEventInit& init) {
    return js::make<HashChangeEvent>(type, init);
  }

  const std::string& old_url() const { return old_url_; }
  const std::string& new_url() const { return new_url_; }

 private:
  std::string old_url_;
  std::string new_url_;
};

class PopStateEvent final : public Event {
  SKIFF_INTERFACE(PopStateEvent);

 public:
  PopStateEvent(std::string_view type, const PopStateEventInit& init)
      : Event(Atom(type), event_flags(init)),
        state_(init.state),
        has_transition_(init.has_ua_visual_transition) {}
  static PopStateEvent* create(std::string_view type, const PopStateEventInit& init) {
    return js::make<PopStateEvent>(type, init);
  }

  js::Local state() const { return state_.get(); }
  bool has_ua_visual_transition() const { return has_transition_; }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, state_);
    Event::Trace(visitor);
  }

 private:
  js::Value state_;
  bool has_transition_;
};

class PageTransitionEvent final : public Event {
  SKIFF_INTERFACE(PageTransitionEvent);

 public:
  PageTransitionEvent(std::string_view type, const PageTransitionEventInit& init)
      : Event(Atom(type), event_flags(init)), persisted_(init.persisted) {}
  static PageTransitionEvent* create(std::string_view type, const PageTransitionEventInit& init) {
    return js::make<PageTransitionEvent>(type, init);
  }

  bool persisted() const { return persisted_; }

 private:
  bool persisted_;
};

}  // namespace skiff::web
