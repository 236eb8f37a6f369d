#include "engine/web/input/tab_order.h"

#include "engine/web/dom/document.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/html/elements/focus.h"
#include "engine/web/html/forms/html_input_element.h"
#include "engine/web/html/html_iframe_element.h"
#include "engine/web/html/navigable.h"
#include "engine/web/input/caret.h"
#include "engine/web/input/editing.h"

namespace skiff::web {
namespace {

Node* next_in_flat_tree(const Node& node) {
  if (Node* child = flat_first_child(node)) return child;
  for (const Node* at = &node; at; at = flat_parent(*at))
    if (Node* sibling = flat_next_sibling(*at)) return sibling;
  return nullptr;
}

// A group of radio buttons is one stop, at the checked one.
bool is_tab_stop(const Element& element) {
  if (tab_index(element) < 0 || !is_focusable(element)) return false;
  const auto* input = js::downcast<HTMLInputElement>(&element);
  if (!input || input->input_type() != InputType::Radio) return true;
  return (input->checked_radio_in_group() ? input->checked_radio_in_group() : input->radio_group().front()) ==
         input;
}

// `current` has its place even if it is no stop. Frames give way to what is in them.
void collect_stops(Document& document, const Element* current, std::vector<Element*>& stops) {
  std::vector<Element*> own;
  for (Node* node = &document; node; node = next_in_flat_tree(*node))
    if (node == current || (node->is_element() && is_tab_stop(*node->as_element())))
      own.push_back(node->as_element());
  std::ranges::stable_sort(own, {}, [](const Element* element) {
    return tab_index(*element) > 0 ? tab_index(*element) : INT32_MAX;
  });
  for (Element* element : own) {
    const auto* iframe = js::downcast<HTMLIFrameElement>(element);
    iframe && iframe->content_frame() ? collect_stops(iframe->content_frame()->document(), current, stops)
                                      : stops.push_back(element);
  }
}

}  // namespace

void move_focus_in_sequence(Document& document, Direction direction) {
  Navigable* frame = navigable_of(document);
  if (!frame) return;
  const Element* current = document.focused_element;
  std::vector<Element*> stops;
  collect_stops(frame->top().document(), current, stops);
  if (direction == Direction::Backward) std::ranges::reverse(stops);
  const auto found = std::ranges::find(stops, current);
  const auto next = found == stops.end() ? stops.begin() : found + 1;
  if (next == stops.end()) return move_focus(document, nullptr);
  Element& element = **next;
  focus(element);
  if (element.is_html("input"_atom) && as_text_field(element)) select_all(element);
}

}  // namespace skiff::web
