#pragma once

#include "engine/web/dom/node_list.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#interface-mutationrecord
class MutationRecord final : public js::Wrappable {
  SKIFF_INTERFACE(MutationRecord);

 public:
  enum class Kind : uint8_t { ChildList, Attributes, CharacterData };

  struct Change {
    Kind kind;
    Node& target;
    std::span<Node* const> added;
    std::span<Node* const> removed;
    Node* previous = nullptr;
    Node* next = nullptr;
    QualifiedName attribute;
    const std::string* old_value = nullptr;
  };

  MutationRecord(const Change& change, bool with_old_value);

  Atom type() const;
  Node& target() const { return *target_; }
  NodeList& added_nodes() const { return *added_; }
  NodeList& removed_nodes() const { return *removed_; }
  Node* previous_sibling() const { return previous_; }
  Node* next_sibling() const { return next_; }
  std::optional<Atom> attribute_name() const { return null_if_empty(attribute_.local); }
  std::optional<Atom> attribute_namespace() const { return null_if_empty(attribute_.ns); }
  const std::optional<std::string>& old_value() const { return old_value_; }

  void Trace(js::Visitor* visitor) const override;

 private:
  Kind kind_;
  js::Member<Node> target_;
  js::Member<Node> previous_;
  js::Member<Node> next_;
  js::Member<NodeList> added_;
  js::Member<NodeList> removed_;
  QualifiedName attribute_;
  std::optional<std::string> old_value_;
};

}  // namespace skiff::web
