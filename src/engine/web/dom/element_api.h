#pragma once

#include "engine/web/dom/dom_token_list.h"
#include "engine/web/dom/named_node_map.h"
#include "engine/web/dom/shadow_root.h"

namespace skiff::web {

struct ShadowRootInit;

// Element's members that only script needs. Here a string names an attribute as getAttribute() does.
inline std::optional<Atom> namespace_uri(const Element& element) { return null_if_empty(element.ns()); }
inline std::optional<Atom> prefix(const Element& element) {
  return null_if_empty(element.qualified_name().prefix);
}
inline std::string_view id(const Element& element) { return element.id(); }
inline void set_id(Element& element, std::string id) { element.set_attribute("id"_atom, std::move(id)); }
inline std::string_view class_name(const Element& element) {
  return element.attribute_or_empty("class"_atom);
}
inline void set_class_name(Element& element, std::string names) {
  element.set_attribute("class"_atom, std::move(names));
}
inline DOMTokenList& class_list(Element& element) { return DOMTokenList::of(element, "class"_atom); }
inline DOMTokenList& part(Element& element) { return DOMTokenList::of(element, "part"_atom); }
inline std::string_view slot(const Element& element) { return element.attribute_or_empty("slot"_atom); }
inline void set_slot(Element& element, std::string name) {
  element.set_attribute("slot"_atom, std::move(name));
}

using Namespace = std::optional<std::string>;
inline bool has_attributes(const Element& element) { return !element.attribute_list().empty(); }
NamedNodeMap& attributes(Element& element);
std::vector<std::string> get_attribute_names(const Element& element);
const std::string* get_attribute(const Element& element, std::string_view name);
const std::string* get_attribute_ns(const Element& element, const Namespace& ns, std::string_view local_name);
Result<void> set_attribute(Element& element, std::string_view name, std::string value);
Result<void> set_attribute_ns(Element& element, const Namespace& ns, std::string_view name,
                              std::string value);
void remove_attribute(Element& element, std::string_view name);
void remove_attribute_ns(Element& element, const Namespace& ns, std::string_view local_name);
Result<bool> toggle_attribute(Element& element, std::string_view name, std::optional<bool> force);
bool has_attribute(const Element& element, std::string_view name);
bool has_attribute_ns(const Element& element, const Namespace& ns, std::string_view local_name);
Attr* get_attribute_node(Element& element, std::string_view name);
Attr* get_attribute_node_ns(Element& element, const Namespace& ns, std::string_view local_name);
Result<Attr*> set_attribute_node(Element& element, Attr& attribute);
Result<Attr*> set_attribute_node_ns(Element& element, Attr& attribute);
Result<Attr*> remove_attribute_node(Element& element, Attr& attribute);

Result<ShadowRoot*> attach_shadow(Element& element, const ShadowRootInit& init);
ShadowRoot* shadow_root(const Element& element);
Result<Node*> insert_adjacent_element(Element& element, std::string_view where, Node& inserted);
Result<void> insert_adjacent_text(Element& element, std::string_view where, std::string data);

}  // namespace skiff::web
