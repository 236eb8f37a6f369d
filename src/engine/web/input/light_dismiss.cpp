#include "engine/web/input/light_dismiss.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/elements/html_dialog_element.h"
#include "engine/web/html/elements/popover.h"

namespace skiff::web {
namespace {

bool is_dismissible_popover(const Element& element) {
  return element.has_state(ElementState::PopoverOpen) && popover(element) != "manual";
}

bool is_within_invoker(const Element& clicked, const Element& shown) {
  for (const Element* at = &clicked; at; at = at->parent_element())
    if (!shown.id().empty() && at->attribute_or_empty("popovertarget"_atom) == shown.id()) return true;
  return false;
}

}  // namespace

void dismiss_popovers_outside(Element& clicked) {
  js::RootedVector<Element> outside;
  for (Node& node : subtree_with_shadows(clicked.document())) {
    Element* element = node.as_element();
    if (element && is_dismissible_popover(*element) && !contains_including_shadows(*element, clicked) &&
        !is_within_invoker(clicked, *element))
      outside.push_back(element);
  }
  for (Element* element : outside) std::ignore = hide_popover(*element);
}

void request_close_of_topmost(Document& document) {
  Element* last_popover = nullptr;
  HTMLDialogElement* last_dialog = nullptr;
  for (Node& node : subtree_with_shadows(document)) {
    Element* element = node.as_element();
    if (element && is_dismissible_popover(*element)) last_popover = element;
    if (element && element->has_state(ElementState::Modal))
      last_dialog = js::downcast<HTMLDialogElement>(element);
  }
  if (last_popover)
    std::ignore = hide_popover(*last_popover);
  else if (last_dialog)
    last_dialog->request_close(std::nullopt);
}

}  // namespace skiff::web
