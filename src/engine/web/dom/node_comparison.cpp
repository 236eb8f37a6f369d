#include "engine/web/dom/attr.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/node_api.h"

namespace skiff::web {

namespace {

enum Position : uint8_t {
  Disconnected = 1,
  Preceding = 2,
  Following = 4,
  Contains = 8,
  ContainedBy = 16,
  Arbitrary = 32
};

bool have_equal_attributes(const Element& a, const Element& b) {
  return a.attribute_list().size() == b.attribute_list().size() &&
         std::ranges::all_of(a.attribute_list(), [&b](const Attribute& attribute) {
           const std::string* value = b.attribute_ns(attribute.name.ns, attribute.name.local);
           return value && *value == attribute.value;
         });
}

// https://dom.spec.whatwg.org/#concept-node-equals, less the children.
bool are_equal_alone(const Node& a, const Node& b) {
  if (a.node_type() != b.node_type()) return false;
  if (a.is_element())
    return a.as_element()->qualified_name() == b.as_element()->qualified_name() &&
           have_equal_attributes(*a.as_element(), *b.as_element());
  if (a.node_type() == NodeType::Attribute) {
    const auto& left = static_cast<const Attr&>(a);
    const auto& right = static_cast<const Attr&>(b);
    return left.namespace_uri() == right.namespace_uri() && left.local_name() == right.local_name() &&
           left.value() == right.value();
  }
  if (a.is_doctype()) {
    const auto& left = static_cast<const DocumentType&>(a);
    const auto& right = static_cast<const DocumentType&>(b);
    if (left.public_id() != right.public_id() || left.system_id() != right.system_id()) return false;
  }
  return node_name(a) == node_name(b) && (!a.is_character_data() || *node_value(a) == *node_value(b));
}

const Attr* as_attribute(const Node& node) {
  return node.node_type() == NodeType::Attribute ? static_cast<const Attr*>(&node) : nullptr;
}

// An attribute stands where its element does.
const Node& place_of(const Node& node) {
  const Attr* attribute = as_attribute(node);
  return attribute && attribute->owner_element() ? *attribute->owner_element() : node;
}

}  // namespace

bool is_equal_node(const Node& node, const Node* other) {
  if (!other) return false;
  for (const Node *a = &node, *b = other; a; a = next_in_tree(*a, &node), b = next_in_tree(*b, other)) {
    if (!are_equal_alone(*a, *b) || a->has_child_nodes() != b->has_child_nodes()) return false;
    if (a != &node && (a->next_sibling() == nullptr) != (b->next_sibling() == nullptr)) return false;
  }
  return true;
}

// https://dom.spec.whatwg.org/#dom-node-comparedocumentposition
uint16_t compare_document_position(const Node& node, const Node& other) {
  if (&node == &other) return 0;
  const Node& here = place_of(node);
  const Node& there = place_of(other);
  if (&here.root() != &there.root())
    return Disconnected | Arbitrary | (std::less()(&there.root(), &here.root()) ? Preceding : Following);

  const Attr* our_attribute = as_attribute(node);
  const Attr* their_attribute = as_attribute(other);
  // Values lie in their element's list, so their addresses are in attribute order.
  if (our_attribute && their_attribute && &here == &there)
    return Arbitrary | (&their_attribute->value() < &our_attribute->value() ? Preceding : Following);
  if (!their_attribute && there.contains(&here)) return Contains | Preceding;
  if (!our_attribute && here.contains(&there)) return ContainedBy | Following;
  return precedes(there, here) ? Preceding : Following;
}

}  // namespace skiff::web
