#pragma once

#include "engine/js/to_js.h"
#include "engine/web/dom/event.h"

namespace skiff::web {

struct CustomEventInit;

// https://dom.spec.whatwg.org/#interface-customevent
class CustomEvent final : public Event {
  SKIFF_INTERFACE(CustomEvent);

 public:
  using Event::Event;
  static CustomEvent* create(std::string_view type, const CustomEventInit& init);

  js::Local detail() const { return detail_.empty() ? js::to_js(nullptr) : detail_.get(); }
  void init_custom_event(std::string_view type, bool bubbles, bool cancelable, js::Local detail);

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Value detail_;
};

}  // namespace skiff::web
