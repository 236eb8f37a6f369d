#include "engine/web/html/error_event.h"

#include "idl/error_event_init.h"

namespace skiff::web {

ErrorEvent::ErrorEvent(Atom type, EventFlags flags, Details details, js::Local error)
    : Event(type, flags), details_(std::move(details)), error_(error) {}

ErrorEvent* ErrorEvent::create(std::string_view type, const ErrorEventInit& init) {
  return js::make<ErrorEvent>(Atom(type), event_flags(init),
                              Details{init.message, init.filename, init.lineno, init.colno}, init.error);
}

void ErrorEvent::Trace(js::Visitor* visitor) const {
  js::trace(visitor, error_);
  Event::Trace(visitor);
}

}  // namespace skiff::web
