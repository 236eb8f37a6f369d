#include "engine/web/messaging/port_end.h"

#include "engine/web/messaging/message_port.h"
#include "engine/web/messaging/scope_address.h"

namespace skiff::web {

std::array<std::shared_ptr<PortEnd>, 2> PortEnd::make_channel() {
  std::array ends{std::make_shared<PortEnd>(), std::make_shared<PortEnd>()};
  ends[0]->peer_ = ends[1];
  ends[1]->peer_ = ends[0];
  return ends;
}

void PortEnd::send(SerializedValue message) {
  if (const auto peer = peer_.lock(); peer && !is_closed_) peer->enqueue(std::move(message));
}

void PortEnd::close() {
  if (std::exchange(is_closed_, true)) return;
  if (const auto peer = peer_.lock()) peer->enqueue(std::nullopt);
}

void PortEnd::enqueue(std::optional<SerializedValue> message) {
  const std::scoped_lock lock(mutex_);
  queue_.push_back(std::move(message));
  if (listener_) schedule_delivery();
}

void PortEnd::listen(MessagePort& port, std::shared_ptr<ScopeAddress> address) {
  const std::scoped_lock lock(mutex_);
  listener_ = &port;
  address_ = std::move(address);
  for (size_t i = 0; i < queue_.size(); ++i) schedule_delivery();
}

void PortEnd::stop_listening() {
  const std::scoped_lock lock(mutex_);
  listener_ = nullptr;
  address_.reset();
}

void PortEnd::schedule_delivery() {
  address_->post([weak = weak_from_this(), address = address_.get()](GlobalScope&) {
    if (const auto self = weak.lock()) self->deliver(address);
  });
}

void PortEnd::deliver(const ScopeAddress* scheduled_for) {
  std::unique_lock lock(mutex_);
  if (address_.get() != scheduled_for || queue_.empty()) return;
  const std::optional<SerializedValue> message = std::move(queue_.front());
  // The end stays, for the next listener after a transfer.
  if (message) queue_.pop_front();
  MessagePort& port = *listener_;
  lock.unlock();
  message ? port.receive(*message) : port.stop_listening();
}

}  // namespace skiff::web
