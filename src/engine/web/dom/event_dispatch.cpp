#include "engine/web/dom/event.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/slow_handlers.h"

namespace skiff::web {

namespace {

struct CurrentEvent final : js::Cell {
  js::Member<Event> event;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, event); }
};

bool is_in_shadow_tree(EventTarget* target) {
  return target && target->as_node() && target->as_node()->is_in_shadow_tree();
}

bool is_closed_root(const Node* node) {
  return node && node->is_shadow_root() && !static_cast<const ShadowRoot*>(node)->is_open();
}

ShadowRoot* shadow_root_of(EventTarget& target) {
  return target.as_node() ? containing_shadow_root(*target.as_node()) : nullptr;
}

// Listeners for these older names hear what nothing listens to under the standard one.
Atom prefixed_name(Atom type) {
  if (type == "animationend"_atom) return "webkitAnimationEnd"_atom;
  if (type == "animationiteration"_atom) return "webkitAnimationIteration"_atom;
  if (type == "animationstart"_atom) return "webkitAnimationStart"_atom;
  return type == "transitionend"_atom ? "webkitTransitionEnd"_atom : Atom();
}

}  // namespace

// https://dom.spec.whatwg.org/#concept-event-dispatch
class EventDispatch {
 public:
  explicit EventDispatch(Event& event) : event_(event) {}

  bool run(EventTarget& target) {
    event_.dispatching_ = true;
    bool clear_targets = false;
    if (related_target_for(target) != &target || event_.related_target_ == &target) {
      build_path(target);
      const Event::PathItem& outermost = event_.path_.back();
      clear_targets =
          is_in_shadow_tree(outermost.visible_target) || is_in_shadow_tree(outermost.related_target);
      if (activation_target_) activation_target_->before_activation();
      run_phases();
    }
    finish(clear_targets);
    return !event_.cancelled_;
  }

 private:
  EventTarget* related_target_for(EventTarget& viewer) const {
    EventTarget* related = event_.related_target_;
    return is_in_shadow_tree(related) ? &retarget(*related->as_node(), viewer.as_node()) : related;
  }

  void build_path(EventTarget& first) {
    const bool activates = event_.is_activation_event();
    EventTarget* visible_target = event_.target_override_ ? event_.target_override_.Get() : &first;
    ShadowRoot* target_root = shadow_root_of(first);
    bool is_at_target = true;
    bool through_slot = false;

    for (EventTarget* at = &first; at; at = at->parent_for_event(event_)) {
      EventTarget* related = related_target_for(*at);
      if (is_at_target && at != &first) {
        if (at == related) return;
        visible_target = at;
        target_root = shadow_root_of(*at);
      }
      if (activates && !activation_target_ && (is_at_target || event_.bubbles_) &&
          at->has_activation_behavior())
        activation_target_ = at;

      Node* node = at->as_node();
      event_.path_.push_back({at, visible_target, related, is_at_target, is_in_shadow_tree(at),
                              is_closed_root(node), through_slot && is_closed_root(shadow_root_of(*at))});
      through_slot = node && slot_of(*node);
      // Leaving the target's own tree makes the host the target.
      is_at_target = at == target_root;
    }
  }

  void run_phases() {
    const std::vector<Event::PathItem>& path = event_.path_;
    for (size_t i = path.size(); i-- > 0;) visit(path[i], true);
    for (const Event::PathItem& item : path)
      if (item.is_at_target || event_.bubbles_) visit(item, false);
  }

  void visit(const Event::PathItem& item, bool capture) {
    event_.target_ = item.visible_target;
    event_.related_target_ = item.related_target;
    EventListenerList* list = item.target->listeners();
    if (event_.stopped_ || !list) return;

    // A copy, since listeners added from here on must not run.
    js::RootedVector<EventListener> listeners;
    for (const auto& listener : list->all())
      if (listener->type == event_.type_ && listener->capture == capture) listeners.push_back(listener);

    const Atom type = event_.type_;
    if (event_.is_trusted_ && listeners.empty() && !prefixed_name(type).empty() &&
        !item.target->has_listeners(type)) {
      event_.type_ = prefixed_name(type);
      visit(item, capture);
      event_.type_ = type;
      return;
    }

    event_.current_target_ = item.target;
    event_.phase_ = capture ? Event::Phase::Capturing : Event::Phase::Bubbling;
    if (item.is_at_target) event_.phase_ = Event::Phase::AtTarget;
    for (EventListener* listener : listeners) {
      if (listener->removed) continue;
      if (listener->once) list->remove(*listener);
      call(*listener, item);
      if (event_.stopped_immediately_) break;
    }
  }

  void call(EventListener& listener, const Event::PathItem& item) {
    js::Callback* callback = listener.prepare(*item.target);
    if (!callback) return;
    auto& current = static_cast<GlobalScope&>(callback->realm().global()).supplement<CurrentEvent>();
    Event* outer = current.event;
    if (!item.in_shadow_tree) current.event = &event_;
    event_.in_passive_listener_ = listener.passive;
    const HandlerTimer timing(static_cast<GlobalScope&>(callback->realm().global()), event_.type().view(),
                              /*is_recurring=*/false);
    listener.invoke(*callback, event_);
    event_.in_passive_listener_ = false;
    current.event = outer;
  }

  void finish(bool clear_targets) {
    js::RootedVector<EventTarget> default_handlers;
    if (event_.is_trusted_ && !event_.cancelled_ && !activation_target_) {
      for (const Event::PathItem& item : event_.path_)
        if (item.is_at_target || event_.bubbles_) default_handlers.push_back(item.target);
    }
    event_.phase_ = Event::Phase::None;
    event_.current_target_ = nullptr;
    event_.path_.clear();
    event_.dispatching_ = event_.stopped_ = event_.stopped_immediately_ = false;
    if (clear_targets) {
      event_.target_ = nullptr;
      event_.related_target_ = nullptr;
    }

    if (activation_target_ && event_.cancelled_) activation_target_->activation_cancelled();
    if (activation_target_ && !event_.cancelled_) activation_target_->activate(event_);
    for (EventTarget* target : default_handlers)
      if (target->handle_default(event_)) break;
  }

  Event& event_;
  EventTarget* activation_target_ = nullptr;
};

bool EventTarget::dispatch(Event& event) { return EventDispatch(event).run(*this); }

Event* current_event(GlobalScope& global) { return global.supplement<CurrentEvent>().event; }

}  // namespace skiff::web
