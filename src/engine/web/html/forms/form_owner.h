#pragma once

#include "engine/web/dom/html_collection.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#categories
bool is_listed(const Element& element);
bool is_labelable(const Element& element);

// Worked out when asked for. https://html.spec.whatwg.org/#form-owner
Element* form_owner(const Element& element);
// The listed elements that the form owns, in tree order.
void collect_form_controls(const Element& form, js::RootedVector<Element>& controls);
// Until this is called, every form's controls are known to be its descendants.
void note_remote_form_association();
// The subtree that holds all of them.
Node& control_scope(const Element& form);

// https://html.spec.whatwg.org/#labeled-control
Element* labeled_control(const Element& label);
NodeList* labels(Element& control);

}  // namespace skiff::web
