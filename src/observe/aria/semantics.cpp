#include "observe/aria/semantics.h"

#include "observe/aria/roles.h"

namespace skiff::observe {

Semantics SemanticPage::classify(NodeIndex index) const {
  const std::string_view role = role_of(page_, represented_control(page_, relations_, index));
  return {.role = role, .interactivity = interactivity_of(page_, relations_, index, role)};
}

void SemanticPage::describe(NodeIndex index, Semantics& semantics) const {
  const NodeIndex control = represented_control(page_, relations_, index);
  const bool is_scripted = semantics.interactivity >= Interactivity::Listener;
  const bool from_content = is_named_by_content(semantics.role) || (is_scripted && is_simple_target(index));
  semantics.name = accessible_name(page_, relations_, index, from_content);
  semantics.value = value_of(page_, control);
  semantics.checked = checked_state(page_, control, semantics.role);
  semantics.expanded = is_expanded(page_, index);
  semantics.disabled = semantics.is_interactive() && is_disabled(page_, control);
}

// A clickable element that is a button in all but name, and not a container that listens for its children.
bool SemanticPage::is_simple_target(NodeIndex index) const {
  constexpr size_t max_nodes = 20;
  constexpr size_t max_text_bytes = 120;
  if (page_[index].end - index > max_nodes) return false;
  for (NodeIndex at = index + 1; at < page_[index].end; ++at)
    if (is_heading(page_[at].tag) || classify(at).is_interactive()) return false;
  return visible_text(page_, index).size() <= max_text_bytes;
}

}  // namespace skiff::observe
