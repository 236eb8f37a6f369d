#pragma once

#include "engine/web/html/custom_elements/definition.h"

namespace skiff::web {

// Both run the page's constructor, and report what it throws.
// https://html.spec.whatwg.org/#concept-upgrade-an-element
void upgrade_element(Element& element, CustomElementDefinition& definition);
// If the constructor fails, the result is an unknown element in the failed state.
Element* construct_autonomous_element(const ElementInit& init, CustomElementDefinition& definition);

}  // namespace skiff::web
