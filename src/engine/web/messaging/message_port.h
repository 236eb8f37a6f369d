#pragma once

#include "engine/web/dom/event_target.h"
#include "engine/web/html/structured_clone.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#message-ports
class MessagePort final : public EventTarget {
  SKIFF_INTERFACE(MessagePort);

 public:
  // Its events go to `target` if there is one, as for the two sides of a worker.
  MessagePort(GlobalScope& global, std::shared_ptr<PortEnd> end, EventTarget* target = nullptr);

  Result<void> post_message(js::Local message, TransferList transfer);
  Result<void> post_message(js::Local message, const StructuredSerializeOptions& options);
  void start();
  void close();
  js::Local onmessage();
  // It also starts the port.
  void set_onmessage(js::Local handler);

  bool is_detached() const { return !end_; }
  std::shared_ptr<PortEnd> detach();
  void receive(const SerializedValue& message);
  // The global keeps a port alive from start() until this.
  void stop_listening();

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
  js::Member<EventTarget> target_;
  std::shared_ptr<PortEnd> end_;
  bool has_started_ = false;
};

// https://html.spec.whatwg.org/#message-channels
class MessageChannel final : public js::Wrappable {
  SKIFF_INTERFACE(MessageChannel);

 public:
  MessageChannel(MessagePort* port1, MessagePort* port2) : port1_(port1), port2_(port2) {}
  static MessageChannel* create();

  MessagePort* port1() const { return port1_; }
  MessagePort* port2() const { return port2_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<MessagePort> port1_;
  js::Member<MessagePort> port2_;
};

}  // namespace skiff::web
