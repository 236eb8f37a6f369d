#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// A view of one attribute; it holds the value only while it has no element.
// https://dom.spec.whatwg.org/#interface-attr
class Attr final : public Node {
  SKIFF_INTERFACE(Attr);

 public:
  Attr(Document& document, const QualifiedName& name, std::string value)
      : Node(&document, NodeType::Attribute), name_(name), detached_value_(std::move(value)) {}

  const QualifiedName& qualified_name() const { return name_; }
  std::optional<Atom> namespace_uri() const { return null_if_empty(name_.ns); }
  std::optional<Atom> prefix() const { return null_if_empty(name_.prefix); }
  Atom local_name() const { return name_.local; }
  std::string name() const { return name_.to_string(); }
  const std::string& value() const {
    return owner_ ? *owner_->attribute_ns(name_.ns, name_.local) : detached_value_;
  }
  void set_value(std::string value);
  Element* owner_element() const { return owner_; }
  static bool specified() { return true; }

  void Trace(js::Visitor* visitor) const override;

 private:
  friend class NamedNodeMap;

  QualifiedName name_;
  std::string detached_value_;
  js::Member<Element> owner_;
};

}  // namespace skiff::web
