#pragma once

#include "engine/web/dom/element.h"
#include "engine/web/html/custom_elements/node_registry.h"

namespace skiff::web {

// Makes an element of the class that its name calls for. A defined custom element is constructed at once for
// Script and DocumentParser, which runs script; otherwise its upgrade is queued (see reaction_scope.h).
// https://dom.spec.whatwg.org/#concept-create-element
Element* create_element(Document& document, const QualifiedName& name, CreatedBy created_by, Atom is = {},
                        RegistryChoice registry = {});

inline Element* create_html_element(Document& document, Atom local_name) {
  return create_element(document, {local_name, ns::html()}, CreatedBy::Script);
}

// Whether the name has a custom element definition, so that making it may run script.
bool is_defined_custom_element(Document& document, const QualifiedName& name, Atom is = {},
                               RegistryChoice registry = {});

// The element's `is` value, which the serialiser writes; empty if it has none.
Atom is_value_of(const Element& element);

}  // namespace skiff::web
