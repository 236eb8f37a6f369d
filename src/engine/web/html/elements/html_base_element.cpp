#include "engine/web/html/elements/html_base_element.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

std::string HTMLBaseElement::href() const {
  const std::string_view text = attribute_or_empty("href"_atom);
  const std::optional<url::Url> url = url::Url::parse(text, &document().fallback_base_url());
  return url ? url->href() : std::string(text);
}

void HTMLBaseElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "href"_atom && is_in_document_tree()) document().update_base_url();
}

void HTMLBaseElement::inserted(Node& parent) {
  HTMLElement::inserted(parent);
  if (is_in_document_tree()) document().update_base_url();
}

void HTMLBaseElement::removed(Node& old_parent) {
  HTMLElement::removed(old_parent);
  if (old_parent.is_in_document_tree()) document().update_base_url();
}

std::string target_or_default(const Document& document, const std::string* own_target) {
  if (own_target) return *own_target;
  for (const Element& element : descendant_elements_of(document))
    if (element.is_html("base"_atom) && element.has_attribute("target"_atom))
      return *element.attribute("target"_atom);
  return "";
}

}  // namespace skiff::web
