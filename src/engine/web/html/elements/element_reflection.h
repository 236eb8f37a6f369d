#pragma once

#include "engine/js/to_js.h"
#include "engine/web/dom/element.h"

namespace skiff::web {

// Attributes that reflect elements. `holder` has the attribute; `viewer`, whose place decides what can be
// reached, differs from it only for ElementInternals. https://html.spec.whatwg.org/#attr-associated-element
Element* reflected_element(const Element& holder, Atom name, const Element& viewer);
void set_reflected_element(Element& holder, Atom name, Element* value);
// A frozen array, the same one while its contents are; or null.
js::Local reflected_elements(Element& holder, Atom name, const Element& viewer);
void set_reflected_elements(Element& holder, Atom name, const std::optional<std::vector<Element*>>& value);

// Any change to the attribute ends what script has assigned.
void forget_reflected_elements(const Element& holder, Atom name);

}  // namespace skiff::web
