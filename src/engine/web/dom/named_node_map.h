#pragma once

#include "engine/web/dom/attr.h"

namespace skiff::web {

// https://dom.spec.whatwg.org/#concept-element-attributes-get-by-name
const Attribute* find_attribute_by_name(const Element& element, std::string_view qualified_name);
const Attribute* find_attribute_by_namespace(const Element& element, const std::optional<std::string>& ns,
                                             std::string_view local_name);

// An element's supplement, which also keeps its Attr nodes.
// https://dom.spec.whatwg.org/#interface-namednodemap
class NamedNodeMap final : public js::Wrappable {
  SKIFF_INTERFACE(NamedNodeMap);

 public:
  explicit NamedNodeMap(Element& element) : element_(&element) {}

  uint32_t length() const { return element_->attribute_list().size(); }
  Attr* item(uint32_t index);
  std::vector<std::string> supported_names() const;
  Attr* get_named_item(std::string_view name);
  Attr* get_named_item_ns(const std::optional<std::string>& ns, std::string_view local_name);
  Result<Attr*> set_named_item(Attr& attribute);
  Result<Attr*> set_named_item_ns(Attr& attribute) { return set_named_item(attribute); }
  Result<Attr*> remove_named_item(std::string_view name) { return remove_node(get_named_item(name)); }
  Result<Attr*> remove_named_item_ns(const std::optional<std::string>& ns, std::string_view local_name) {
    return remove_node(get_named_item_ns(ns, local_name));
  }
  Result<Attr*> remove_node(Attr* attribute);

  const std::vector<js::Member<Attr>>& existing_nodes() const { return nodes_; }
  void detach_node(const QualifiedName& name, const std::string& last_value);

  js::Realm* home_realm() const override { return element_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  Attr* node_for(const Attribute* attribute);
  void attach_node(Attr& node);

  js::Member<Element> element_;
  std::vector<js::Member<Attr>> nodes_;
};

}  // namespace skiff::web
