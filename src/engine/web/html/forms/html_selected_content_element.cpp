#include "engine/web/html/forms/html_selected_content_element.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/forms/html_select_element.h"

namespace skiff::web {

namespace {

// Spares the selects of nearly every page a search.
struct UsesSelectedContent final : js::Cell {};

HTMLSelectElement* owner_of(const Element& content) {
  if (find_ancestor(content, "option"_atom) || find_ancestor(content, "selectedcontent"_atom)) return nullptr;
  Element* select = find_ancestor(content, "select"_atom);
  return select && !find_ancestor(*select, "select"_atom) ? static_cast<HTMLSelectElement*>(select) : nullptr;
}

}  // namespace

void HTMLSelectedContentElement::post_connection() {
  HTMLElement::post_connection();
  document().supplement<UsesSelectedContent>();
  if (HTMLSelectElement* select = owner_of(*this)) update_selected_content(*select);
}

void update_selected_content(HTMLSelectElement& select) {
  if (!select.document().find_supplement<UsesSelectedContent>() || select.has_attribute("multiple"_atom))
    return;
  Element* content = find_descendant(select, "selectedcontent"_atom);
  if (!content || owner_of(*content) != &select) return;
  auto* copies = js::make<DocumentFragment>(select.document());
  if (const Element* option = select.item(select.selected_index()))
    for (const Node& child : children_of(*option)) copies->insert_node(*child.clone(select.document(), true));
  content->replace_all(copies);
}

}  // namespace skiff::web
