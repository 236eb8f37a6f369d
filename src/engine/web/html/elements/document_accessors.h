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

// https://html.spec.whatwg.org/#dom-document-fgcolor
std::string_view body_attribute(const Document& document, Atom name);
void set_body_attribute(Document& document, Atom name, std::string value);
inline std::string_view fg_color(const Document& document) { return body_attribute(document, "text"_atom); }
inline void set_fg_color(Document& document, std::string value) {
  set_body_attribute(document, "text"_atom, std::move(value));
}
inline std::string_view link_color(const Document& document) { return body_attribute(document, "link"_atom); }
inline void set_link_color(Document& document, std::string value) {
  set_body_attribute(document, "link"_atom, std::move(value));
}
inline std::string_view vlink_color(const Document& document) {
  return body_attribute(document, "vlink"_atom);
}
inline void set_vlink_color(Document& document, std::string value) {
  set_body_attribute(document, "vlink"_atom, std::move(value));
}
inline std::string_view alink_color(const Document& document) {
  return body_attribute(document, "alink"_atom);
}
inline void set_alink_color(Document& document, std::string value) {
  set_body_attribute(document, "alink"_atom, std::move(value));
}
inline std::string_view bg_color(const Document& document) {
  return body_attribute(document, "bgcolor"_atom);
}
inline void set_bg_color(Document& document, std::string value) {
  set_body_attribute(document, "bgcolor"_atom, std::move(value));
}

}  // namespace skiff::web
