#pragma once

#include <variant>

#include "engine/js/callback.h"
#include "engine/web/dom/event_target.h"

namespace skiff::web {

struct AddEventListenerOptions;
struct EventListenerOptions;

// https://dom.spec.whatwg.org/#concept-event-listener
class EventListener : public js::Cell {
 public:
  EventListener(Atom type, js::Callback* callback) : type(type), callback(callback) {}

  // The callback to call now; a handler compiles its attribute here.
  virtual js::Callback* prepare(EventTarget& target) { return callback; }
  virtual void invoke(js::Callback& prepared, Event& event);

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, callback); }

  Atom type;
  js::Member<js::Callback> callback;
  bool capture = false;
  bool passive = false;
  bool once = false;
  bool removed = false;
  // Whether an on* member or attribute made it.
  bool is_handler = false;
};

class EventListenerList final : public js::Cell {
 public:
  const std::vector<js::Member<EventListener>>& all() const { return listeners_; }
  void add(EventListener& listener) { listeners_.emplace_back(&listener); }
  void remove(EventListener& listener);
  void clear();
  EventListener* find(Atom type, const js::Callback& callback, bool capture) const;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, listeners_); }

 private:
  std::vector<js::Member<EventListener>> listeners_;
};

void add_event_listener(EventTarget& target, std::string_view type, js::Callback* callback,
                        const std::variant<AddEventListenerOptions, bool>& options);
void remove_event_listener(EventTarget& target, std::string_view type, js::Callback* callback,
                           const std::variant<EventListenerOptions, bool>& options);
Result<bool> dispatch_event(EventTarget& target, Event& event);

}  // namespace skiff::web
