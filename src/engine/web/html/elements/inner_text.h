#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// It needs style, and no layout.
// https://html.spec.whatwg.org/#the-innertext-idl-attribute
std::string inner_text(Element& element);
void set_inner_text(Element& element, std::string_view text);
inline std::string outer_text(Element& element) { return inner_text(element); }
Result<void> set_outer_text(Element& element, std::string_view text);

}  // namespace skiff::web
