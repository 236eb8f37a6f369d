#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

class CustomElementRegistry;

// Which registry serves an element, a shadow root or a document. Nearly all use their window's and store
// nothing. https://dom.spec.whatwg.org/#element-custom-element-registry

// Absent for the window's registry; null for none.
using RegistryChoice = std::optional<CustomElementRegistry*>;

RegistryChoice chosen_registry(const Node& node);
void choose_registry(Node& node, CustomElementRegistry* registry);
// For a new node, which follows its document if nothing was chosen.
void inherit_registry(Node& node, RegistryChoice choice);
CustomElementRegistry* resolve_registry(const Document& document, RegistryChoice choice);
CustomElementRegistry* custom_element_registry(const Node& node);
// What a page's `customElementRegistry` option asks for. Another document's global registry is refused.
Result<RegistryChoice> requested_registry(const Document& document, CustomElementRegistry* registry);
// A scoped registry stays; otherwise the node follows its parent, or its new window.
void update_registry_after_adoption(Node& node);

// As Node::clone(). Elements that have no registry get `fallback`.
Node* clone_with_registry(const Node& node, Document& document, bool subtree, RegistryChoice fallback);

}  // namespace skiff::web
