#include "engine/web/html/forms/html_label_element.h"

#include "engine/web/dom/event.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/forms/form_owner.h"

namespace skiff::web {

namespace {

// https://html.spec.whatwg.org/#interactive-content
bool is_interactive_content(const Node& node) {
  if (!node.is_html_element()) return false;
  const Element& element = *node.as_element();
  if (node.is_html("input"_atom)) return is_labelable(element);
  if (node.is_html("img"_atom)) return element.has_attribute("usemap"_atom);
  if (node.is_html("audio"_atom) || node.is_html("video"_atom)) return element.has_attribute("controls"_atom);
  return has_token("button details embed iframe select textarea", element.local_name());
}

}  // namespace

Element* HTMLLabelElement::control() const { return labeled_control(*this); }

Element* HTMLLabelElement::form() const {
  const Element* labeled = control();
  return labeled ? form_owner(*labeled) : nullptr;
}

void HTMLLabelElement::activate(Event& event) {
  Element* labeled = control();
  if (!labeled) return;
  const Node* clicked = event.target() ? event.target()->as_node() : nullptr;
  for (const Node* node = contains(clicked) ? clicked : this; node != this; node = node->parent_node())
    if (node == labeled || is_interactive_content(*node)) return;
  if (event.is_trusted()) focus(*labeled);
  simulate_click(*labeled, event.is_trusted());
}

}  // namespace skiff::web
