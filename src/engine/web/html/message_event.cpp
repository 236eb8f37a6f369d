#include "engine/web/html/message_event.h"

#include "engine/web/html/window.h"
#include "idl/message_event_init.h"

namespace skiff::web {

MessageEvent::MessageEvent(Atom type, const MessageEventInit& init)
    : Event(type, event_flags(init)),
      data_(init.data),
      origin_(init.origin),
      last_event_id_(init.last_event_id),
      source_(init.source) {}

MessageEvent* MessageEvent::create(std::string_view type, const MessageEventInit& init) {
  return js::make<MessageEvent>(Atom(type), init);
}

js::Local MessageEvent::ports() {
  if (ports_.empty()) ports_.set(js::to_frozen_array(std::vector<js::Local>()));
  return ports_.get();
}

void MessageEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, data_, ports_, source_);
  Event::Trace(visitor);
}

}  // namespace skiff::web
