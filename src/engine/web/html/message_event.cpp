#include "engine/web/html/message_event.h"

#include "engine/web/html/window.h"
#include "engine/web/messaging/message_port.h"
#include "idl/message_event_init.h"

namespace skiff::web {
namespace {

EventTarget* as_target(const MessageEvent::Source& source) {
  return source ? std::visit([](EventTarget* held) { return held; }, *source) : nullptr;
}

}  // namespace

MessageEvent::MessageEvent(Atom type, const MessageEventInit& init)
    : Event(type, event_flags(init)),
      data_(init.data),
      ports_(init.ports.begin(), init.ports.end()),
      origin_(init.origin),
      last_event_id_(init.last_event_id),
      source_(as_target(init.source)) {}

MessageEvent* MessageEvent::create(std::string_view type, const MessageEventInit& init) {
  return js::make<MessageEvent>(Atom(type), init);
}

js::Local MessageEvent::ports() {
  // Each world has its own wrappers, and only the page's array is kept.
  if (js::Realm::current().world() != 0) return js::to_frozen_array(ports_);
  if (frozen_ports_.empty()) frozen_ports_.set(js::to_frozen_array(ports_));
  return frozen_ports_.get();
}

void MessageEvent::init_message_event(std::string_view type, bool bubbles, bool cancelable, js::Local data,
                                      std::string origin, std::string last_event_id, const Source& source,
                                      const std::vector<MessagePort*>& ports) {
  if (is_dispatching()) return;
  init_event(type, bubbles, cancelable);
  data_.set(data);
  origin_ = std::move(origin);
  last_event_id_ = std::move(last_event_id);
  source_ = as_target(source);
  ports_.assign(ports.begin(), ports.end());
  frozen_ports_.clear();
}

void MessageEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, data_, ports_, frozen_ports_, source_);
  Event::Trace(visitor);
}

void fire_message(EventTarget& target, const SerializedValue& message, std::string origin, Window* source) {
  js::RootedVector<MessagePort> ports;
  const Result<js::Local> data = deserialize(message, ports);
  MessageEventInit init;
  init.origin = std::move(origin);
  if (source) init.source = source;
  if (data) {
    init.data = *data;
    init.ports = ports;
  }
  fire_event(target, *js::make<MessageEvent>(data ? "message"_atom : "messageerror"_atom, init));
}

}  // namespace skiff::web
