#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// Boxes are judged from tags and attributes, as the default style sheet would have them.
// https://html.spec.whatwg.org/#the-innertext-idl-attribute
std::string inner_text(const Element& element);
void set_inner_text(Element& element, std::string_view text);
inline std::string outer_text(const Element& element) { return inner_text(element); }
Result<void> set_outer_text(Element& element, std::string_view text);

// False inside what the default style sheet hides, and outside a window's document.
bool is_rendered_by_default(const Element& element);

}  // namespace skiff::web
