#include "engine/web/dom/event_listeners.h"

#include "engine/web/dom/abort_signal.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/event.h"
#include "engine/web/html/global_scope.h"
#include "idl/add_event_listener_options.h"
#include "idl/event_listener_options.h"

namespace skiff::web {

namespace {

// https://dom.spec.whatwg.org/#default-passive-value
bool is_passive_by_default(Atom type, EventTarget& target, const js::Callback& callback) {
  if (type != "touchstart"_atom && type != "touchmove"_atom && type != "wheel"_atom &&
      type != "mousewheel"_atom)
    return false;
  const Node* node = target.as_node();
  if (!node) return &target == &callback.realm().global();
  return node->is_document() || node == node->document().document_element() ||
         node == node->document().body();
}

}  // namespace

void EventListener::invoke(js::Callback& prepared, Event& event) {
  prepared.call_and_report(event.current_target(), event);
}

void EventListenerList::remove(EventListener& listener) {
  listener.removed = true;
  std::erase(listeners_, &listener);
}

void EventListenerList::clear() {
  for (const auto& listener : listeners_) listener->removed = true;
  listeners_.clear();
}

EventListener* EventListenerList::find(Atom type, const js::Callback& callback, bool capture) const {
  for (const auto& listener : listeners_) {
    if (listener->type == type && listener->capture == capture && !listener->is_handler &&
        listener->callback->is_same(callback))
      return listener;
  }
  return nullptr;
}

void add_event_listener(EventTarget& target, std::string_view type, js::Callback* callback,
                        const std::variant<AddEventListenerOptions, bool>& options) {
  const auto* full = std::get_if<AddEventListenerOptions>(&options);
  const bool capture = full ? full->capture : std::get<bool>(options);
  AbortSignal* signal = full ? full->signal : nullptr;
  if (!callback || (signal && signal->aborted())) return;

  const Atom name(type);
  EventListenerList& list = target.ensure_listeners();
  if (list.find(name, *callback, capture)) return;

  auto* listener = js::make<EventListener>(name, callback);
  listener->capture = capture;
  listener->once = full && full->once;
  listener->passive = full && full->passive ? *full->passive : is_passive_by_default(name, target, *callback);
  list.add(*listener);
  if (signal) {
    signal->add_algorithm(target, [&list, weak = cppgc::WeakPersistent<EventListener>(listener)] {
      if (weak) list.remove(*weak);
    });
  }
  target.listener_added(name);
}

void remove_event_listener(EventTarget& target, std::string_view type, js::Callback* callback,
                           const std::variant<EventListenerOptions, bool>& options) {
  if (!callback || !target.listeners()) return;
  const auto* full = std::get_if<EventListenerOptions>(&options);
  const bool capture = full ? full->capture : std::get<bool>(options);
  if (EventListener* listener = target.listeners()->find(Atom(type), *callback, capture))
    target.listeners()->remove(*listener);
}

Result<bool> dispatch_event(EventTarget& target, Event& event) {
  if (event.is_dispatching()) return fail(DomError::InvalidState, "the event is already being dispatched");
  if (!event.is_initialized()) return fail(DomError::InvalidState, "the event is not initialized");
  event.set_trusted(false);
  return target.dispatch(event);
}

}  // namespace skiff::web
