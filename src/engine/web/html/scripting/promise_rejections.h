#pragma once

#include "engine/js/to_js.h"
#include "engine/web/dom/event.h"

// https://html.spec.whatwg.org/#unhandled-promise-rejections
namespace skiff::web {

struct PromiseRejectionEventInit;

class PromiseRejectionEvent final : public Event {
  SKIFF_INTERFACE(PromiseRejectionEvent);

 public:
  PromiseRejectionEvent(Atom type, EventFlags flags, js::Local promise, js::Local reason)
      : Event(type, flags), promise_(promise), reason_(reason) {}
  static PromiseRejectionEvent* create(std::string_view type, const PromiseRejectionEventInit& init);

  js::Local promise() const { return promise_.get(); }
  js::Local reason() const { return reason_.get(); }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Value promise_;
  js::Value reason_;
};

void track_promise_rejection(v8::PromiseRejectMessage message);

}  // namespace skiff::web
