#include "engine/web/html/forms/form_data_event.h"

#include "idl/form_data_event_init.h"

namespace skiff::web {

FormDataEvent* FormDataEvent::create(std::string_view type, const FormDataEventInit& init) {
  return js::make<FormDataEvent>(Atom(type), event_flags(init), init.form_data);
}

void FormDataEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, data_);
  Event::Trace(visitor);
}

}  // namespace skiff::web
