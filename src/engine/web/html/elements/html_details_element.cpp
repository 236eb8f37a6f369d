#include "engine/web/html/elements/html_details_element.h"

#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/toggle_event.h"

namespace skiff::web {

Element* HTMLDetailsElement::open_rival() const {
  const std::string_view group = attribute_or_empty("name"_atom);
  if (group.empty() || !has_attribute("open"_atom)) return nullptr;
  for (Element& other : descendant_elements_of(root())) {
    if (&other != this && other.is_html("details"_atom) && other.has_attribute("open"_atom) &&
        other.attribute_or_empty("name"_atom) == group)
      return &other;
  }
  return nullptr;
}

void HTMLDetailsElement::attribute_changed(Atom name, const std::string* old_value,
                                           const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "name"_atom && open_rival()) remove_attribute("open"_atom);
  if (name != "open"_atom || (old_value && value)) return;
  queue_toggle_event(*this, value != nullptr);
  if (Element* rival = open_rival()) rival->remove_attribute("open"_atom);
}

void HTMLDetailsElement::inserted(Node& parent) {
  HTMLElement::inserted(parent);
  if (open_rival()) remove_attribute("open"_atom);
}

}  // namespace skiff::web
