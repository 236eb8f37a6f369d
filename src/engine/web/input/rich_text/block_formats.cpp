#include "base/strings.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/input/rich_text/formatting.h"

namespace skiff::web::rich_text {
namespace {

// Text that stands directly in the host first gets a block for its line.
Element& own_block(Node& leaf, Element& host) {
  Element& block = block_of(leaf, host);
  Node* first = child_holding(host, &leaf);
  if (&block != &host || !first) return block;
  const auto is_in_line = [](Node* node) { return node && !is_block(*node) && !node->is_html("br"_atom); };
  while (is_in_line(first->previous_sibling())) first = first->previous_sibling();
  Element& line = *create_html_element(host.document(), "div"_atom);
  host.insert_node(line, first);
  while (is_in_line(line.next_sibling())) line.insert_node(*line.next_sibling());
  if (Node* end = line.next_sibling(); end && end->is_html("br"_atom)) end->remove_from_parent();
  keep_open(line);
  return line;
}

// Calls `change` for each selected block. The text stays selected, though its blocks are replaced.
bool change_blocks(Element& host, const auto& change) {
  keep_open(host);
  const Range* range = selected_range(host);
  if (!range) return false;
  const BoundaryPoint start = range->start();
  const BoundaryPoint end = range->end();
  js::RootedVector<Node> leaves;
  for (Node& node : descendants_of(host))
    if (!node.first_child() && start.compare({&node, node_length(node)}) <= 0 &&
        end.compare(node.is_text() ? BoundaryPoint{&node, 0}
                                   : BoundaryPoint{node.parent_node(), node.index()}) >= 0)
      leaves.push_back(&node);
  js::RootedVector<Element> blocks;
  for (Node* leaf : leaves)
    if (Element* block = has_content(*leaf) ? &own_block(*leaf, host) : &host;
        block != &host && !std::ranges::contains(blocks, block))
      blocks.push_back(block);
  if (blocks.empty()) return false;
  for (Element*& block : blocks)
    if (block->parent_node()) block = &change(*block);
  select(start.node->is_text() ? start : edge_of(*blocks.front(), Direction::Backward),
         end.node->is_text() ? end : edge_of(*blocks.back(), Direction::Forward));
  return true;
}

Element& take_children(Element& from, std::string_view tag) {
  Element& to = *create_html_element(from.document(), Atom(tag));
  while (from.first_child()) to.insert_node(*from.first_child());
  return to;
}

Element& retag(Element& block, std::string_view tag) {
  Element& replacement = take_children(block, tag);
  std::ignore = block.parent_node()->replace_child(replacement, block);
  return replacement;
}

// The items after it go on in a list of their own.
Element& take_out_of_list(Element& item) {
  Element& list = *item.parent_element();
  Node& rest = *list.clone(item.document(), false);
  while (item.next_sibling()) rest.insert_node(*item.next_sibling());
  Element& paragraph = retag(item, "div");
  Node* after = list.next_sibling();
  list.parent_node()->insert_node(paragraph, after);
  if (first_element_child(rest)) list.parent_node()->insert_node(rest, after);
  if (!first_element_child(list)) list.remove_from_parent();
  return paragraph;
}

Element& put_in_list(Element& block, std::string_view tag) {
  Element* list = previous_element_sibling(block);
  if (!list || !list->is_html(Atom(tag)))
    block.parent_node()->insert_node(*(list = create_html_element(block.document(), Atom(tag))), &block);
  Element& item = retag(block, "li");
  list->insert_node(item);
  return item;
}

bool must_stay(const Element& block) { return has_token("li td th dd dt", block.local_name()); }

Element& nest_in(Element& block, std::string_view tag) {
  Element& inner = take_children(block, tag);
  block.insert_node(inner);
  return inner;
}

}  // namespace

bool set_block_tag(Element& host, std::string_view tag) {
  return has_token("p div h1 h2 h3 h4 h5 h6 pre blockquote address", tag) &&
         change_blocks(host, [tag](Element& block) -> Element& {
           return must_stay(block) ? nest_in(block, tag) : retag(block, tag);
         });
}

bool toggle_list(Element& host, std::string_view tag) {
  return change_blocks(host, [&](Element& block) -> Element& {
    if (!block.is_html("li"_atom) || block.parent_node() == &host)
      return put_in_list(must_stay(block) ? nest_in(block, "div") : block, tag);
    const bool is_same_kind = block.parent_node()->is_html(Atom(tag));
    Element& paragraph = take_out_of_list(block);
    return is_same_kind ? paragraph : put_in_list(paragraph, tag);
  });
}

bool align_blocks(Element& host, std::string_view alignment) {
  return change_blocks(host, [alignment](Element& block) -> Element& {
    std::ignore = style(block).set_property("text-align", alignment);
    return block;
  });
}

}  // namespace skiff::web::rich_text
