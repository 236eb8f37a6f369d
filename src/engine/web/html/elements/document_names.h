#pragma once

#include "engine/web/dom/document.h"

namespace skiff::web {

// `document.login` for <form name=login>. https://html.spec.whatwg.org/#dom-document-nameditem
std::vector<std::string> supported_names(const Document& document);
// An element, a frame's window, or a collection if there are several.
js::Wrappable* named_item(Document& document, const std::string& name);
// Call it when a connected element arrives, or its name or id changes.
void note_document_name(const Element& element);

}  // namespace skiff::web
