#include "engine/web/dom/event.h"

#include "engine/web/html/global_scope.h"
#include "idl/event_init.h"

namespace skiff::web {

namespace {

bool has_flag(EventFlags flags, EventFlags flag) { return (flags | flag) == flags; }

}  // namespace

Event::Event(Atom type, EventFlags flags)
    : type_(type),
      time_stamp_(js::isolate()->InContext() ? GlobalScope::current().now() : 0),
      bubbles_(has_flag(flags, EventFlags::Bubbles)),
      cancelable_(has_flag(flags, EventFlags::Cancelable)),
      composed_(has_flag(flags, EventFlags::Composed)) {}

Event::~Event() = default;

Event* Event::create(std::string_view type, const EventInit& init) {
  return js::make<Event>(Atom(type), event_flags(init));
}

void Event::init_event(std::string_view type, bool bubbles, bool cancelable) {
  if (dispatching_) return;
  initialized_ = true;
  stopped_ = stopped_immediately_ = cancelled_ = is_trusted_ = false;
  target_ = nullptr;
  type_ = Atom(type);
  bubbles_ = bubbles;
  cancelable_ = cancelable;
}

// https://dom.spec.whatwg.org/#dom-event-composedpath
std::vector<EventTarget*> Event::composed_path() const {
  const auto current = std::ranges::find(path_, current_target_, &PathItem::target);
  if (current == path_.end()) return {};

  // Walking away from the current target, items deeper in closed trees than it is stay hidden.
  std::vector<EventTarget*> visible;
  const auto collect = [&visible](auto item, auto end, bool PathItem::* enters, bool PathItem::* leaves) {
    for (int depth = 0; item != end; ++item) {
      if ((*item).*enters) ++depth;
      if (depth == 0) visible.push_back(item->target);
      if ((*item).*leaves && depth > 0) --depth;
    }
  };
  collect(std::make_reverse_iterator(current), path_.rend(), &PathItem::root_of_closed_tree,
          &PathItem::slot_in_closed_tree);
  std::ranges::reverse(visible);
  visible.push_back(current_target_);
  collect(current + 1, path_.end(), &PathItem::slot_in_closed_tree, &PathItem::root_of_closed_tree);
  return visible;
}

void Event::Trace(js::Visitor* visitor) const {
  js::trace(visitor, target_, current_target_, related_target_, target_override_, path_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
