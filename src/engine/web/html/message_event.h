#pragma once

#include "engine/js/to_js.h"
#include "engine/web/dom/event.h"

namespace skiff::web {

class Window;
struct MessageEventInit;

// https://html.spec.whatwg.org/#the-messageevent-interface
class MessageEvent final : public Event {
  SKIFF_INTERFACE(MessageEvent);

 public:
  MessageEvent(Atom type, const MessageEventInit& init);
  static MessageEvent* create(std::string_view type, const MessageEventInit& init);

  js::Local data() const { return data_.empty() ? js::to_js(nullptr) : data_.get(); }
  const std::string& origin() const { return origin_; }
  const std::string& last_event_id() const { return last_event_id_; }
  Window* source() const { return source_; }
  // Always empty, since there is no MessagePort.
  js::Local ports();

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Value data_;
  js::Value ports_;
  std::string origin_;
  std::string last_event_id_;
  js::Member<Window> source_;
};

}  // namespace skiff::web
