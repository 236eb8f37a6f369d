#include "engine/web/dom/node_api.h"

#include "base/unicode.h"
#include "engine/web/dom/attr.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/document_type.h"
#include "engine/web/dom/flat_tree.h"
#include "engine/web/dom/live_ranges.h"
#include "engine/web/dom/processing_instruction.h"
#include "engine/web/dom/shadow_root.h"
#include "engine/web/dom/text.h"
#include "idl/get_root_node_options.h"

namespace skiff::web {

namespace {

void merge_following_text(Text& text) {
  std::string following;
  for (const Node* next = text.next_sibling(); next && next->node_type() == NodeType::Text;
       next = next->next_sibling())
    append_text(following, static_cast<const Text*>(next)->data());
  if (!text.next_sibling() || text.next_sibling()->node_type() != NodeType::Text) return;

  uint32_t offset = text.length();
  if (!following.empty()) text.append_data(following);
  while (text.next_sibling() && text.next_sibling()->node_type() == NodeType::Text) {
    auto& merged = static_cast<Text&>(*text.next_sibling());
    if (LiveRanges* ranges = LiveRanges::existing()) ranges->did_merge(text, merged, offset);
    offset += merged.length();
    merged.remove_from_parent();
  }
}

}  // namespace

std::string node_name(const Node& node) {
  switch (node.node_type()) {
    case NodeType::Element: return node.as_element()->tag_name();
    case NodeType::Attribute: return static_cast<const Attr&>(node).name();
    case NodeType::Text: return "#text";
    case NodeType::CDATASection: return "#cdata-section";
    case NodeType::ProcessingInstruction: return static_cast<const ProcessingInstruction&>(node).target();
    case NodeType::Comment: return "#comment";
    case NodeType::Document: return "#document";
    case NodeType::DocumentType: return static_cast<const DocumentType&>(node).name();
    case NodeType::DocumentFragment: return "#document-fragment";
  }
  std::unreachable();
}

const std::string& base_uri(const Node& node) { return node.document().base_url().href(); }

Document* owner_document(const Node& node) { return node.is_document() ? nullptr : &node.document(); }

Node& get_root_node(Node& node, const GetRootNodeOptions& options) {
  Node* root = &node.root();
  while (options.composed && root->is_shadow_root()) root = &root->parent_or_host()->root();
  return *root;
}

const std::string* node_value(const Node& node) {
  if (node.is_character_data()) return &static_cast<const CharacterData&>(node).data();
  return node.node_type() == NodeType::Attribute ? &static_cast<const Attr&>(node).value() : nullptr;
}

void set_node_value(Node& node, std::optional<std::string> value) {
  std::string text = std::move(value).value_or("");
  if (node.is_character_data())
    static_cast<CharacterData&>(node).set_data(std::move(text));
  else if (node.node_type() == NodeType::Attribute)
    static_cast<Attr&>(node).set_value(std::move(text));
}

std::optional<std::string> text_content(const Node& node) {
  if (node.is_element() || node.is_fragment()) return node.descendant_text();
  const std::string* value = node_value(node);
  return value ? std::optional(*value) : std::nullopt;
}

void set_text_content(Node& node, std::optional<std::string> text) {
  if (node.is_element() || node.is_fragment())
    node.replace_all_with_text(std::move(text).value_or(""));
  else
    set_node_value(node, std::move(text));
}

// https://dom.spec.whatwg.org/#dom-node-normalize
void normalize(Node& root) {
  for (Node* node = root.first_child(); node;) {
    auto* text = node->node_type() == NodeType::Text ? static_cast<Text*>(node) : nullptr;
    const bool is_empty = text && text->data().empty();
    if (text && !is_empty) merge_following_text(*text);
    node = next_in_tree(*node, &root);
    if (is_empty) text->remove_from_parent();
  }
}

Result<Node*> clone_node(const Node& node, bool subtree) {
  if (node.is_shadow_root()) return fail(DomError::NotSupported, "a shadow root cannot be cloned");
  return node.clone(node.document(), subtree);
}

Element* assigned_slot(const Node& node) {
  Element* slot = slot_of(node);
  return slot && node.parent_element()->attached_shadow_root()->is_open() ? slot : nullptr;
}

}  // namespace skiff::web
