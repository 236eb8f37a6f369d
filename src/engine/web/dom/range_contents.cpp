#include "engine/web/dom/character_data.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_fragment.h"
#include "engine/web/dom/range.h"
#include "engine/web/dom/text.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/dom/tree_mutation.h"

namespace skiff::web {

namespace {

enum class Action : uint8_t { Delete, Extract, Clone };

// The ancestors of `node` below `common`, innermost first, beginning with the node itself.
void collect_chain(Node& node, const Node& common, js::RootedVector<Node>& chain) {
  for (Node* at = &node; at != &common; at = at->parent_node()) chain.push_back(at);
}

// Deletes, moves or copies what a range covers. The two partly covered edges are walked in loops, where the
// standard recurses. https://dom.spec.whatwg.org/#concept-range-extract
class ContentsWalk {
 public:
  ContentsWalk(const Range& range, Action action)
      : start_(range.start()),
        end_(range.end()),
        common_(range.common_ancestor_container()),
        action_(action) {}

  Result<DocumentFragment*> run() {
    auto* fragment = js::make<DocumentFragment>(common_.document());
    if (start_ == end_) return fragment;
    if (common_.is_character_data()) {
      fragment->insert_node(*TRY(take_data(common_, start_.offset, end_.offset)));
      return fragment;
    }

    js::RootedVector<Node> left;
    js::RootedVector<Node> right;
    collect_chain(*start_.node, common_, left);
    collect_chain(*end_.node, common_, right);
    Node* first = left.empty() ? child_at(common_, start_.offset) : left.back()->next_sibling();
    const Node* stop = right.empty() ? child_at(common_, end_.offset) : right.back();
    for (const Node* node = first; node != stop && action_ != Action::Delete; node = node->next_sibling())
      if (node->is_doctype()) return fail(DomError::HierarchyRequest, "the range contains a doctype");

    if (!left.empty()) fragment->insert_node(*TRY(take_left_edge(left)));
    take_siblings(first, stop, *fragment);
    TRY(take_right_edge(right, *fragment));
    return fragment;
  }

 private:
  Node* shell_of(const Node& node) const {
    return action_ == Action::Delete ? js::make<DocumentFragment>(node.document())
                                     : node.clone(node.document(), false);
  }

  Result<Node*> take_data(Node& node, uint32_t from, uint32_t to) const {
    auto& source = static_cast<CharacterData&>(node);
    auto* copy = static_cast<CharacterData*>(node.clone(node.document(), false));
    copy->set_data(TRY(source.substring_data(from, to - from)));
    if (action_ != Action::Clone) TRY(source.delete_data(from, to - from));
    return copy;
  }

  void take_siblings(Node* first, const Node* stop, Node& destination) const {
    js::RootedVector<Node> nodes;
    for (Node* node = first; node && node != stop; node = node->next_sibling()) nodes.push_back(node);
    for (Node* node : nodes) {
      if (action_ == Action::Delete)
        node->remove_from_parent();
      else
        destination.insert_node(action_ == Action::Extract ? *node : *node->clone(node->document(), true));
    }
  }

  Result<Node*> take_left_edge(const std::vector<Node*>& chain) const {
    // Copies are made outermost first, which is the order in which custom elements upgrade.
    js::RootedVector<Node> parts;
    for (size_t i = chain.size(); i-- > 0;)
      parts.push_back(chain[i]->is_character_data() ? TRY(take_data(*chain[i], start_.offset, UINT32_MAX))
                                                    : shell_of(*chain[i]));

    Node* taken = nullptr;
    const Node* inner = nullptr;
    for (Node* node : chain) {
      Node* part = parts.back();
      parts.pop_back();
      if (taken) part->insert_node(*taken);
      take_siblings(inner ? inner->next_sibling() : child_at(*node, start_.offset), nullptr, *part);
      taken = part;
      inner = node;
    }
    return taken;
  }

  Result<void> take_right_edge(const std::vector<Node*>& chain, Node& fragment) const {
    Node* destination = &fragment;
    for (size_t i = chain.size(); i-- > 0;) {
      Node& node = *chain[i];
      Node* part = node.is_character_data() ? TRY(take_data(node, 0, end_.offset)) : shell_of(node);
      destination->insert_node(*part);
      take_siblings(node.first_child(), i > 0 ? chain[i - 1] : child_at(node, end_.offset), *part);
      destination = part;
    }
    return {};
  }

  BoundaryPoint start_;
  BoundaryPoint end_;
  Node& common_;
  Action action_;
};

bool cuts_only_text(const Node& container, const Node& common) {
  return &container == &common || (container.is_text() && container.parent_node() == &common);
}

}  // namespace

BoundaryPoint Range::point_after_removal() const {
  const Node& common = common_ancestor_container();
  if (start_.node == &common) return start_;
  const Node* edge = start_.node;
  while (edge->parent_node() != &common) edge = edge->parent_node();
  return *BoundaryPoint::after(*edge);
}

Result<void> Range::delete_contents() {
  const BoundaryPoint point = point_after_removal();
  TRY(ContentsWalk(*this, Action::Delete).run());
  start_ = end_ = point;
  return {};
}

Result<DocumentFragment*> Range::extract_contents() {
  const BoundaryPoint point = point_after_removal();
  DocumentFragment* fragment = TRY(ContentsWalk(*this, Action::Extract).run());
  start_ = end_ = point;
  return fragment;
}

Result<DocumentFragment*> Range::clone_contents() const { return ContentsWalk(*this, Action::Clone).run(); }

// https://dom.spec.whatwg.org/#concept-range-insert
Result<void> Range::insert_node(Node& node) {
  Node& container = *start_.node;
  const bool can_split = container.is_text() && container.parent_node();
  if ((container.is_character_data() && !can_split) || &container == &node)
    return fail(DomError::HierarchyRequest, "nothing can be inserted where the range starts");

  Node& parent = can_split ? *container.parent_node() : container;
  Node* reference = can_split ? &container : child_at(container, start_.offset);
  TRY(ensure_insertion_validity(parent, node, reference));
  if (can_split) reference = TRY(static_cast<Text&>(container).split_text(start_.offset));
  if (reference == &node) reference = node.next_sibling();
  node.remove_from_parent();

  const uint32_t offset =
      (reference ? reference->index() : node_length(parent)) + (node.is_fragment() ? node_length(node) : 1);
  TRY(parent.insert_before(node, reference));
  // Inserted scripts may have changed the tree meanwhile.
  if (collapsed()) TRY(set_end(parent, std::min(offset, node_length(parent))));
  return {};
}

Result<void> Range::surround_contents(Node& new_parent) {
  const Node& common = common_ancestor_container();
  if (!cuts_only_text(*start_.node, common) || !cuts_only_text(*end_.node, common))
    return fail(DomError::InvalidState, "the range covers only part of a node that is not text");
  if (new_parent.is_document() || new_parent.is_doctype() || new_parent.is_fragment())
    return fail(DomError::InvalidNodeType, "this kind of node cannot surround a range");

  DocumentFragment* contents = TRY(extract_contents());
  if (new_parent.has_child_nodes()) new_parent.replace_all(nullptr);
  TRY(insert_node(new_parent));
  TRY(new_parent.append_child(*contents));
  return select_node(new_parent);
}

}  // namespace skiff::web
