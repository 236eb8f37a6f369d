#pragma once

#include <optional>
#include <variant>

#include "engine/js/to_js.h"
#include "engine/web/dom/event.h"

namespace skiff::web {

class MessagePort;
class Window;
struct MessageEventInit;
struct SerializedValue;

// https://html.spec.whatwg.org/#the-messageevent-interface
class MessageEvent final : public Event {
  SKIFF_INTERFACE(MessageEvent);

 public:
  using Source = std::optional<std::variant<Window*, MessagePort*>>;

  MessageEvent(Atom type, const MessageEventInit& init);
  static MessageEvent* create(std::string_view type, const MessageEventInit& init);

  js::Local data() const { return data_.empty() ? js::to_js(nullptr) : data_.get(); }
  const std::string& origin() const { return origin_; }
  const std::string& last_event_id() const { return last_event_id_; }
  EventTarget* source() const { return source_; }
  js::Local ports();
  void init_message_event(std::string_view type, bool bubbles, bool cancelable, js::Local data,
                          std::string origin, std::string last_event_id, const Source& source,
                          const std::vector<MessagePort*>& ports);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Value data_;
  std::vector<js::Member<MessagePort>> ports_;
  js::Value frozen_ports_;
  std::string origin_;
  std::string last_event_id_;
  js::Member<EventTarget> source_;
};

// Fires `message` with the value as the running realm sees it, or `messageerror`.
void fire_message(EventTarget& target, const SerializedValue& message, std::string origin = {},
                  Window* source = nullptr);

}  // namespace skiff::web
