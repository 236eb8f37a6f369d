#include "engine/web/messaging/message_port.h"

#include "engine/web/html/event_handlers.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/message_event.h"
#include "engine/web/messaging/port_end.h"
#include "engine/web/messaging/scope_address.h"
#include "idl/structured_serialize_options.h"

namespace skiff::web {

MessagePort::MessagePort(GlobalScope& global, std::shared_ptr<PortEnd> end, EventTarget* target)
    : global_(&global), target_(target ? target : this), end_(std::move(end)) {}

// https://html.spec.whatwg.org/#message-port-post-message-steps
Result<void> MessagePort::post_message(js::Local message, TransferList transfer) {
  if (std::ranges::contains(transfer, this, [](js::Local each) { return js::unwrap(each); }))
    return fail(DomError::DataClone, "A port cannot be transferred through itself.");
  SerializedValue serialized = TRY(serialize(message, transfer));
  // Sent to itself, the other end would be lost along with the message.
  const auto is_peer = [this](const auto& end) { return end_->is_entangled_with(end.get()); };
  if (end_ && std::ranges::none_of(serialized.ports, is_peer)) end_->send(std::move(serialized));
  return {};
}

Result<void> MessagePort::post_message(js::Local message, const StructuredSerializeOptions& options) {
  return post_message(message, options.transfer);
}

void MessagePort::start() {
  if (!end_ || !global_->is_active() || std::exchange(has_started_, true)) return;
  global_->on_deactivation(this, [self = js::Persistent<MessagePort>(this)] { self->close(); });
  end_->listen(*this, ScopeAddress::of(*global_));
}

void MessagePort::close() {
  if (end_) detach()->close();
}

std::shared_ptr<PortEnd> MessagePort::detach() {
  stop_listening();
  return std::move(end_);
}

void MessagePort::receive(const SerializedValue& message) { fire_message(*target_, message); }

void MessagePort::stop_listening() {
  end_->stop_listening();
  global_->forget_deactivation(this);
}

js::Realm* MessagePort::home_realm() const { return global_->home_realm(); }

void MessagePort::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, target_);
  EventTarget::Trace(visitor);
}

js::Local MessagePort::onmessage() { return event_handler(*this, "message"_atom); }

void MessagePort::set_onmessage(js::Local handler) {
  set_event_handler(*this, "message"_atom, handler);
  start();
}

MessageChannel* MessageChannel::create() {
  auto [first, second] = PortEnd::make_channel();
  GlobalScope& global = GlobalScope::current();
  return js::make<MessageChannel>(js::make<MessagePort>(global, std::move(first)),
                                  js::make<MessagePort>(global, std::move(second)));
}

void MessageChannel::Trace(js::Visitor* visitor) const {
  js::trace(visitor, port1_, port2_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
