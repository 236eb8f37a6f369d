#include "engine/web/input/rich_editing.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/selection.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {
namespace {

Range* selected_range(Element& host) {
  Selection* selection = get_selection(host.document());
  if (!selection) return nullptr;
  if (!host.contains(selection->anchor_node()) || !host.contains(selection->focus_node()))
    select_in_editing_host(host, false);
  return selection->get_range_at(0).value_or(nullptr);
}

// Deletes the character beside a caret, from whichever Text node has it.
bool delete_beside(Element& host, Node& container, uint32_t offset, Direction direction) {
  const bool is_backward = direction == Direction::Backward;
  Node* node = &container;
  if (!container.is_text() && container.first_child()) {
    Node* child = container.first_child();
    for (uint32_t i = 0; child && i < offset; ++i) child = child->next_sibling();
    node = is_backward ? (child ? previous_in_tree(*child, &host) : &last_inclusive_descendant(container))
                       : child;
  }
  for (; node && node != &host;
       node = is_backward ? previous_in_tree(*node, &host) : next_in_tree(*node, &host)) {
    if (node->is_html("br"_atom) || node->is_html("img"_atom)) {
      node->remove_from_parent();
      return true;
    }
    if (!node->is_text()) continue;
    auto& text = static_cast<Text&>(*node);
    const std::u16string units = to_utf16(text.data());
    const uint32_t caret = node == &container ? offset : (is_backward ? units.size() : 0);
    if (is_backward ? caret == 0 : caret >= units.size()) continue;
    const uint32_t count =
        is_surrogate(units[is_backward ? caret - 1 : caret]) && (!is_backward || caret > 1) ? 2 : 1;
    return text.delete_data(is_backward ? caret - count : caret, count).has_value();
  }
  return false;
}

void insert_at_caret(Selection& selection, Range& caret, std::string_view text) {
  Node& container = caret.start_container();
  if (container.is_text()) {
    const uint32_t offset = caret.start_offset();
    if (static_cast<Text&>(container).insert_data(offset, text))
      std::ignore = selection.collapse(&container, offset + utf16_length(text));
    return;
  }
  // An empty block holds a <br> only to keep its height.
  if (Node* only = container.first_child(); only && !only->next_sibling() && only->is_html("br"_atom))
    only->remove_from_parent();
  auto* node = js::make<Text>(container.document(), std::string(text));
  if (caret.insert_node(*node)) std::ignore = selection.collapse(node, node->length());
}

}  // namespace

bool replace_in_editing_host(Element& host, std::string_view text, std::optional<Direction> widens) {
  Range* range = selected_range(host);
  if (!range) return false;
  if (range->collapsed() && widens)
    return delete_beside(host, range->start_container(), range->start_offset(), *widens);
  if (!range->delete_contents()) return false;
  Selection& selection = *get_selection(host.document());
  const std::vector<std::string_view> lines = split(text, '\n');
  for (const std::string_view& line : lines) {
    if (&line != &lines.front() && (range = selected_range(host))) {
      Element* line_break = create_html_element(host.document(), "br"_atom);
      if (range->insert_node(*line_break))
        std::ignore = selection.collapse(line_break->parent_node(), line_break->index() + 1);
    }
    if (!line.empty() && (range = selected_range(host))) insert_at_caret(selection, *range, line);
  }
  return true;
}

void select_in_editing_host(Element& host, bool selects_all) {
  Selection* selection = get_selection(host.document());
  if (!selection) return;
  if (selects_all) return void(std::ignore = selection->select_all_children(host));
  Node& last = last_inclusive_descendant(host);
  if (last.is_text())
    std::ignore = selection->collapse(&last, static_cast<Text&>(last).length());
  else
    std::ignore = &last == &host ? selection->collapse(&host, 0)
                                 : selection->collapse(last.parent_node(), last.index());
}

}  // namespace skiff::web
