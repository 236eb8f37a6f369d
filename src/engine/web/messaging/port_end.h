#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "engine/web/html/structured_clone.h"

namespace skiff::web {

class ScopeAddress;

// One end of a message channel, with the messages that wait at it. It is what a transfer moves from one
// MessagePort to the next, on any thread.
class PortEnd : public std::enable_shared_from_this<PortEnd> {
 public:
  static std::array<std::shared_ptr<PortEnd>, 2> make_channel();
  ~PortEnd() { close(); }

  bool is_entangled_with(const PortEnd* other) const { return peer_.lock().get() == other; }
  void send(SerializedValue message);
  void close();

  // From now on `port` gets each message in a task of its own, then word that no more can come.
  void listen(MessagePort& port, std::shared_ptr<ScopeAddress> address);
  void stop_listening();

 private:
  // Nothing stands for the end of the messages.
  void enqueue(std::optional<SerializedValue> message);
  void schedule_delivery();
  void deliver(const ScopeAddress* scheduled_for);

  std::weak_ptr<PortEnd> peer_;
  bool is_closed_ = false;

  std::mutex mutex_;
  std::deque<std::optional<SerializedValue>> queue_;
  MessagePort* listener_ = nullptr;
  std::shared_ptr<ScopeAddress> address_;
};

}  // namespace skiff::web
