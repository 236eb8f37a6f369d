#pragma once

#include <optional>
#include <string>

#include "engine/web/dom/event_target.h"
#include "engine/web/dom/names.h"
#include "engine/web/dom/supplement.h"

namespace skiff::web {

class Document;
class Element;
class ShadowRoot;

enum class NodeType : uint8_t {
  Element = 1,
  Attribute = 2,
  Text = 3,
  CDATASection = 4,
  ProcessingInstruction = 7,
  Comment = 8,
  Document = 9,
  DocumentType = 10,
  DocumentFragment = 11,
};

// For the style engine and layout, which alone set and clear them.
enum class Dirty : uint8_t {
  Style = 1,
  SubtreeStyle = 2,
  DescendantStyle = 4,
  Layout = 8,
  DescendantLayout = 16,
  Boxes = 32,
  ChildrenStyle = 64,
};

struct ChildrenChange {
  enum class Kind : uint8_t { Inserted, Removed, TextChanged };
  Kind kind;
  bool by_parser = false;
};

// What few nodes need.
struct NodeRareData final : js::Cell {
  Supplements supplements;
  js::Member<Element> assigned_slot;
  js::Member<ShadowRoot> shadow_root;
  // Grows with each change to the list of children.
  uint64_t children_version = 0;
  uint32_t child_count = 0;

  void Trace(js::Visitor* visitor) const override;
};

// Script's other methods are in node_api.h. https://dom.spec.whatwg.org/#interface-node
class Node : public EventTarget {
  SKIFF_INTERFACE(Node);

 public:
  NodeType node_type() const { return type_; }
  bool is_element() const { return type_ == NodeType::Element; }
  // A CDATA section is a Text node too.
  bool is_text() const { return type_ == NodeType::Text || type_ == NodeType::CDATASection; }
  bool is_comment() const { return type_ == NodeType::Comment; }
  bool is_character_data() const {
    return is_text() || is_comment() || type_ == NodeType::ProcessingInstruction;
  }
  bool is_document() const { return type_ == NodeType::Document; }
  bool is_doctype() const { return type_ == NodeType::DocumentType; }
  bool is_fragment() const { return type_ == NodeType::DocumentFragment; }
  bool is_shadow_root() const { return is_shadow_root_; }
  bool is_html_element() const { return is_html_element_; }
  // These four are defined in element.h.
  inline bool is_html(Atom local_name) const;
  inline Element* as_element();
  inline const Element* as_element() const;
  inline Element* parent_element() const;

  // A document's is itself.
  Document& document() const { return *document_; }
  Node* parent_node() const { return parent_; }
  Node* first_child() const { return first_child_; }
  Node* last_child() const { return last_child_; }
  Node* previous_sibling() const { return previous_; }
  Node* next_sibling() const { return next_; }
  bool has_child_nodes() const { return first_child_ != nullptr; }

  bool is_connected() const { return is_connected_; }
  bool is_in_shadow_tree() const { return is_in_shadow_tree_; }
  bool is_in_document_tree() const { return is_connected_ && !is_in_shadow_tree_; }
  Node& root() const;
  Node* parent_or_host() const;
  // True for the node itself.
  bool contains(const Node* other) const;
  uint32_t index() const;

  // The data of all Text descendants.
  std::string descendant_text() const;
  // The data of the Text children.
  std::string child_text() const;

  // The standard's checked mutations.
  Result<Node*> insert_before(Node& node, Node* child);
  Result<Node*> append_child(Node& node) { return insert_before(node, nullptr); }
  Result<Node*> replace_child(Node& node, Node& child);
  Result<Node*> remove_child(Node& child);

  // Unchecked: the caller knows that the tree stays valid. They adopt, move and unpack fragments.
  void insert_node(Node& node, Node* before = nullptr);
  void replace_all(Node* node);
  void replace_all_with_text(std::string text);
  void remove_from_parent();
  // As insert_node(), and tells children_changed() that the parser did it.
  void parser_insert(Node& node, Node* before = nullptr);

  // https://dom.spec.whatwg.org/#concept-node-clone
  Node* clone(Document& document, bool subtree) const;

  // Hooks. An override calls its base first. inserted() and removed() reach every node of the subtree,
  // shadow trees included, with the parent that gained or lost the subtree; they must not run script.
  virtual void inserted(Node& parent) {}
  virtual void removed(Node& old_parent) {}
  // For elements, once the whole insertion is done, if still connected. It may run script.
  virtual void post_connection() {}
  virtual void children_changed(const ChildrenChange& change) {}
  virtual void cloned(Node& copy, bool subtree) const {}
  virtual void adopted(Document& old_document) {}

  template <class T>
  T& supplement() {
    return rare_data().supplements.get<T>(*this);
  }
  template <class T>
  T* find_supplement() const {
    return rare_data_ ? rare_data_->supplements.find<T>() : nullptr;
  }
  NodeRareData& rare_data();
  NodeRareData* existing_rare_data() const { return rare_data_; }

  bool is_dirty(Dirty bit) const { return (dirty_ & std::to_underlying(bit)) != 0; }
  void mark_dirty(Dirty bit) { dirty_ |= std::to_underlying(bit); }
  void clear_dirty(Dirty bit) { dirty_ &= ~std::to_underlying(bit); }
  js::Cell* render_data() const { return render_data_; }
  void set_render_data(js::Cell* data) { render_data_ = data; }

  Node* as_node() final { return this; }
  EventTarget* parent_for_event(const Event& event) override;
  js::Realm* home_realm() const final;
  void Trace(js::Visitor* visitor) const override;

 protected:
  Node(Document* document, NodeType type);
  void become_html_element() { is_html_element_ = true; }
  void become_shadow_root(bool connected) {
    is_shadow_root_ = is_in_shadow_tree_ = true;
    is_connected_ = connected;
  }

 private:
  friend class TreeMutation;

  js::Member<Document> document_;
  js::Member<Node> parent_;
  js::Member<Node> first_child_;
  js::Member<Node> last_child_;
  js::Member<Node> previous_;
  js::Member<Node> next_;
  js::Member<NodeRareData> rare_data_;
  js::Member<js::Cell> render_data_;
  NodeType type_;
  uint8_t dirty_ = 0;
  bool is_connected_ : 1 = false;
  bool is_in_shadow_tree_ : 1 = false;
  bool is_shadow_root_ : 1 = false;
  bool is_html_element_ : 1 = false;
};

}  // namespace skiff::web
