#pragma once

#include "engine/web/dom/event.h"

namespace skiff::web {

class Document;

// https://dom.spec.whatwg.org/#dom-document-createevent
Result<Event*> create_event(const Document& document, std::string_view interface);

}  // namespace skiff::web
