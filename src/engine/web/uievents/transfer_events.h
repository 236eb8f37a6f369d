#pragma once

#include "engine/web/uievents/data_transfer.h"
#include "engine/web/uievents/mouse_event.h"
#include "idl/clipboard_event_init.h"
#include "idl/drag_event_init.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#dragevent
class DragEvent final : public MouseEvent {
  SKIFF_INTERFACE(DragEvent);

 public:
  DragEvent(std::string_view type, const DragEventInit& init)
      : MouseEvent(type, init), data_(init.data_transfer) {}
  static DragEvent* create(std::string_view type, const DragEventInit& init) {
    return js::make<DragEvent>(type, init);
  }

  DataTransfer* data_transfer() const { return data_; }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, data_);
    MouseEvent::Trace(visitor);
  }

 private:
  js::Member<DataTransfer> data_;
};

// https://w3c.github.io/clipboard-apis/#clipboard-event-interfaces
class ClipboardEvent final : public Event {
  SKIFF_INTERFACE(ClipboardEvent);

 public:
  ClipboardEvent(std::string_view type, const ClipboardEventInit& init)
      : Event(Atom(type), event_flags(init)), data_(init.clipboard_data) {}
  static ClipboardEvent* create(std::string_view type, const ClipboardEventInit& init) {
    return js::make<ClipboardEvent>(type, init);
  }

  DataTransfer* clipboard_data() const { return data_; }

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, data_);
    Event::Trace(visitor);
  }

 private:
  js::Member<DataTransfer> data_;
};

}  // namespace skiff::web
