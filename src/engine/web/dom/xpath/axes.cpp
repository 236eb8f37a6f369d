#include "engine/web/dom/xpath/axes.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/named_node_map.h"
#include "engine/web/dom/node_api.h"
#include "engine/web/dom/processing_instruction.h"

namespace skiff::web::xpath {

namespace {

bool is_attribute(const Node& node) { return node.node_type() == NodeType::Attribute; }

// In an HTML document an unprefixed name means an HTML element, in any case.
// https://html.spec.whatwg.org/#interactions-with-xpath-and-xslt
bool has_name(const Step& step, const QualifiedName& name, const Element& element, bool is_of_attribute) {
  if (step.name.empty()) return !step.ns || *step.ns == name.ns.view();
  const bool in_html = element.document().is_html();
  const bool folds_case = in_html && element.is_html_element();
  if (folds_case ? !equals_ignoring_case(step.name, name.local) : step.name != name.local.view())
    return false;
  if (step.ns) return *step.ns == name.ns.view();
  return name.ns == (in_html && !is_of_attribute ? ns::html() : Atom());
}

bool passes(const Step& step, const Node& node) {
  switch (step.test) {
    case Step::Test::Node: return true;
    case Step::Test::Text: return node.is_text();
    case Step::Test::Comment: return node.is_comment();
    case Step::Test::Instruction:
      return node.node_type() == NodeType::ProcessingInstruction &&
             (step.name.empty() || node_name(node) == step.name);
    case Step::Test::Name:
      return node.is_element() &&
             has_name(step, node.as_element()->qualified_name(), *node.as_element(), false);
  }
  std::unreachable();
}

NodeSet attributes_of(const Step& step, Element& element) {
  NodeSet nodes;
  uint32_t index = 0;
  for (const Attribute& attribute : element.attribute_list()) {
    const bool is_wanted = step.test == Step::Test::Node ||
                           (step.test == Step::Test::Name && has_name(step, attribute.name, element, true));
    if (is_wanted && attribute.name.ns != ns::xmlns())
      nodes.push_back(element.supplement<NamedNodeMap>().item(index));
    ++index;
  }
  return nodes;
}

Node* first_on_axis(Axis axis, Node& origin) {
  Node* owner = is_attribute(origin) ? parent_of(origin) : nullptr;
  switch (axis) {
    case Axis::Self:
    case Axis::AncestorOrSelf:
    case Axis::DescendantOrSelf: return &origin;
    case Axis::Parent:
    case Axis::Ancestor: return parent_of(origin);
    case Axis::Child:
    case Axis::Descendant: return origin.first_child();
    case Axis::FollowingSibling: return origin.next_sibling();
    case Axis::PrecedingSibling: return origin.previous_sibling();
    case Axis::Following: return owner ? next_in_tree(*owner) : next_skipping_children(origin);
    case Axis::Preceding: return owner ? owner : previous_in_tree(origin);
    default: return nullptr;
  }
}

Node* next_on_axis(Axis axis, const Node& node, const Node& origin) {
  switch (axis) {
    case Axis::Ancestor:
    case Axis::AncestorOrSelf: return parent_of(node);
    case Axis::Child:
    case Axis::FollowingSibling: return node.next_sibling();
    case Axis::PrecedingSibling: return node.previous_sibling();
    case Axis::Descendant:
    case Axis::DescendantOrSelf: return next_in_tree(node, &origin);
    case Axis::Following: return next_in_tree(node);
    case Axis::Preceding: return previous_in_tree(node);
    default: return nullptr;
  }
}

}  // namespace

Node* parent_of(const Node& node) {
  return is_attribute(node) ? static_cast<const Attr&>(node).owner_element() : node.parent_node();
}

NodeSet nodes_on_axis(const Step& step, Node& origin) {
  if (step.axis == Axis::Attribute)
    return origin.is_element() ? attributes_of(step, *origin.as_element()) : NodeSet();
  NodeSet nodes;
  const Node* next_ancestor = step.axis == Axis::Preceding ? parent_of(origin) : nullptr;
  for (Node* node = first_on_axis(step.axis, origin); node; node = next_on_axis(step.axis, *node, origin)) {
    if (node == next_ancestor)
      next_ancestor = node->parent_node();
    else if (!node->is_doctype() && passes(step, *node))
      nodes.push_back(node);
  }
  return nodes;
}

void sort_in_document_order(NodeSet& nodes) {
  constexpr size_t few = 32;
  if (nodes.size() <= few) {
    constexpr unsigned following = 4;
    std::ranges::sort(nodes, [](const Node* a, const Node* b) {
      return (compare_document_position(*a, *b) & following) != 0;
    });
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
    return;
  }
  // Comparing is slow in wide trees, so one walk picks them out instead.
  const std::unordered_set<const Node*> wanted(nodes.begin(), nodes.end());
  Node* node = &(parent_of(*nodes.front()) ? parent_of(*nodes.front()) : nodes.front())->root();
  for (nodes.clear(); node && nodes.size() < wanted.size(); node = next_in_tree(*node)) {
    if (wanted.contains(node)) nodes.push_back(node);
    auto* attributes = node->find_supplement<NamedNodeMap>();
    for (uint32_t i = 0; attributes && i < attributes->length(); ++i)
      if (wanted.contains(attributes->item(i))) nodes.push_back(attributes->item(i));
  }
}

}  // namespace skiff::web::xpath
