#pragma once

#include "engine/web/dom/event.h"
#include "engine/web/xhr/form_data.h"

namespace skiff::web {

struct FormDataEventInit;

// https://html.spec.whatwg.org/#the-formdataevent-interface
class FormDataEvent final : public Event {
  SKIFF_INTERFACE(FormDataEvent);

 public:
  FormDataEvent(Atom type, EventFlags flags, FormData* data) : Event(type, flags), data_(data) {}
  static FormDataEvent* create(std::string_view type, const FormDataEventInit& init);

  FormData* form_data() const { return data_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<FormData> data_;
};

}  // namespace skiff::web
