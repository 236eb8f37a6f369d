#pragma once

#include "engine/web/dom/document.h"
#include "engine/web/dom/html_collection.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#dom-tree-accessors
std::string title(const Document& document);
void set_title(Document& document, std::string title);
std::string_view dir(const Document& document);
void set_dir(Document& document, std::string value);
inline Element* head(const Document& document) { return document.head(); }
inline Element* body(const Document& document) { return document.body(); }
Result<void> set_body(Document& document, Element* body);
inline HTMLCollection& images(Document& document) { return descendants_named(document, "img"_atom); }
inline HTMLCollection& embeds(Document& document) { return descendants_named(document, "embed"_atom); }
inline HTMLCollection& plugins(Document& document) { return embeds(document); }
inline HTMLCollection& forms(Document& document) { return descendants_named(document, "form"_atom); }
inline HTMLCollection& scripts(Document& document) { return descendants_named(document, "script"_atom); }
HTMLCollection& links(Document& document);
HTMLCollection& anchors(Document& document);
HTMLCollection& applets(Document& document);
NodeList& get_elements_by_name(Document& document, const std::string& name);

}  // namespace skiff::web
