#pragma once

#include <string>

#include "engine/js/to_js.h"

// The on* members and attributes. https://html.spec.whatwg.org/#event-handler-attributes
namespace skiff::web {

class Element;
class EventTarget;

// `type` has no "on". Each world has its own handlers.
js::Local event_handler(EventTarget& target, Atom type);
void set_event_handler(EventTarget& target, Atom type, js::Local value);

// Does nothing unless `name` is an event handler's. A null source removes the handler.
void update_event_handler_attribute(Element& element, Atom name, const std::string* source);

}  // namespace skiff::web
