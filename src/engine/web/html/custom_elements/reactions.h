#pragma once

#include "engine/web/html/custom_elements/definition.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#custom-element-reactions
void enqueue_reaction(Element& element, Lifecycle kind);
void enqueue_moved(Element& element);
void enqueue_adopted(Element& element, Document& old_document);
void enqueue_attribute_changed(Element& element, const QualifiedName& name, const std::string* old_value,
                               const std::string* value);
void enqueue_upgrade(Element& element, CustomElementDefinition& definition);
void try_to_upgrade(Element& element);
// Tells a form-associated custom element if its form or its disabled state has changed.
void update_form_association(Element& element);

}  // namespace skiff::web
