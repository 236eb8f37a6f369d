#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "observe/snapshot.h"
#include "observe/tag.h"

// Walking a snapshot, and the small questions that every reader asks of a node.
namespace skiff::observe {

// A mark per node of a snapshot.
using NodeSet = std::vector<bool>;

// Visits `root` and its descendants without recursion. When `enter` returns false, the node's children and
// its `leave` are skipped.
template <class Enter, class Leave>
void walk(const Snapshot& page, NodeIndex root, Enter enter, Leave leave) {
  const NodeIndex outside = page[root].parent;
  NodeIndex open = outside;
  for (NodeIndex index = root; index < page[root].end;) {
    if (enter(index))
      open = index++;
    else
      index = page[index].end;
    for (; open != outside && page[open].end <= index; open = page[open].parent) leave(open);
  }
}

template <class Predicate>
NodeIndex find_child(const Snapshot& page, NodeIndex parent, Predicate matches) {
  for (NodeIndex child = parent + 1; child < page[parent].end; child = page[child].end)
    if (matches(child)) return child;
  return no_node;
}

// The nearest inclusive ancestor in the node's own document that matches.
template <class Predicate>
NodeIndex closest(const Snapshot& page, NodeIndex index, Predicate matches) {
  for (; index != no_node && page[index].kind != NodeKind::Document; index = page[index].parent)
    if (matches(index)) return index;
  return no_node;
}

inline bool contains(const Snapshot& page, NodeIndex ancestor, NodeIndex index) {
  return index >= ancestor && index < page[ancestor].end;
}
inline bool is_element(const Node& node) { return node.kind == NodeKind::Element; }
inline bool is_visible(const Node& node) { return !node.unrendered && !node.invisible; }
inline bool is_link(const Snapshot& page, NodeIndex index) {
  return is_any(page[index].tag, {Tag::A, Tag::Area}) && page.has_attribute(index, "href");
}

// Whether the page hides all of its text by making its root or body invisible. Pages do that until a script
// lifts it, and the script may never run, so the readers of text then ignore `visibility`.
bool is_cloaked(const Snapshot& page);

// All descendant text, hidden or not.
std::string text_content(const Snapshot& page, NodeIndex index);
// On one line, with no-break spaces as spaces.
std::string collapse_spaces(std::string_view text);
// The first token of `role`, in lower case.
std::string declared_role(const Snapshot& page, NodeIndex index);
// Text that is no URL comes back as it is.
std::string resolve_url(std::string_view base_url, std::string_view url);
// Resolved against the node's document.
std::string absolute_url(const Snapshot& page, NodeIndex index, std::string_view url);

}  // namespace skiff::observe
