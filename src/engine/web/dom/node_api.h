#pragma once

#include <variant>

#include "engine/web/dom/node_list.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

struct GetRootNodeOptions;

// Node's members that only script needs.
std::string node_name(const Node& node);
const std::string& base_uri(const Node& node);
Document* owner_document(const Node& node);
Node& get_root_node(Node& node, const GetRootNodeOptions& options);
const std::string* node_value(const Node& node);
void set_node_value(Node& node, std::optional<std::string> value);
std::optional<std::string> text_content(const Node& node);
void set_text_content(Node& node, std::optional<std::string> text);
void normalize(Node& root);
Result<Node*> clone_node(const Node& node, bool subtree);
bool is_equal_node(const Node& node, const Node* other);
inline bool is_same_node(const Node& node, const Node* other) { return &node == other; }
uint16_t compare_document_position(const Node& node, const Node& other);
std::optional<std::string> lookup_prefix(const Node& node, const std::optional<std::string>& ns);
std::optional<std::string> lookup_namespace_uri(const Node& node, const std::optional<std::string>& prefix);
bool is_default_namespace(const Node& node, const std::optional<std::string>& ns);

// ParentNode, ChildNode and Slottable.
using NodesOrText = std::vector<std::variant<Node*, std::string>>;
uint32_t child_element_count(const Node& parent);
Result<void> prepend(Node& parent, const NodesOrText& nodes);
Result<void> append(Node& parent, const NodesOrText& nodes);
Result<void> replace_children(Node& parent, const NodesOrText& nodes);
Result<void> move_before(Node& parent, Node& node, Node* child);
Result<void> before(Node& child, const NodesOrText& nodes);
Result<void> after(Node& child, const NodesOrText& nodes);
Result<void> replace_with(Node& child, const NodesOrText& nodes);
inline void remove(Node& child) { child.remove_from_parent(); }
Element* assigned_slot(const Node& node);

}  // namespace skiff::web
