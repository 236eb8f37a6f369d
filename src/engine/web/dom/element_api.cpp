#include "engine/web/dom/element_api.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/name_validation.h"
#include "engine/web/dom/text.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "idl/shadow_root_init.h"

namespace skiff::web {

NamedNodeMap& attributes(Element& element) { return element.supplement<NamedNodeMap>(); }

std::vector<std::string> get_attribute_names(const Element& element) {
  std::vector<std::string> names;
  names.reserve(element.attribute_list().size());
  for (const Attribute& attribute : element.attribute_list()) names.push_back(attribute.name.to_string());
  return names;
}

const std::string* get_attribute(const Element& element, std::string_view name) {
  const Attribute* attribute = find_attribute_by_name(element, name);
  return attribute ? &attribute->value : nullptr;
}

const std::string* get_attribute_ns(const Element& element, const Namespace& ns,
                                    std::string_view local_name) {
  const Attribute* attribute = find_attribute_by_namespace(element, ns, local_name);
  return attribute ? &attribute->value : nullptr;
}

Result<void> set_attribute(Element& element, std::string_view name, std::string value) {
  TRY(validate_local_name(name, NameContext::Attribute));
  if (const Attribute* existing = find_attribute_by_name(element, name))
    element.set_attribute(QualifiedName(existing->name), std::move(value));
  else if (element.is_html_element() && element.document().is_html())
    element.set_attribute(Atom(to_ascii_lower(name)), std::move(value));
  else
    element.set_attribute(Atom(name), std::move(value));
  return {};
}

Result<void> set_attribute_ns(Element& element, const Namespace& ns, std::string_view name,
                              std::string value) {
  const QualifiedName qualified = TRY(validate_and_extract(ns, name, NameContext::Attribute));
  element.set_attribute(qualified, std::move(value));
  return {};
}

void remove_attribute(Element& element, std::string_view name) {
  if (const Attribute* attribute = find_attribute_by_name(element, name))
    element.remove_attribute_ns(attribute->name.ns, attribute->name.local);
}

void remove_attribute_ns(Element& element, const Namespace& ns, std::string_view local_name) {
  if (const Attribute* attribute = find_attribute_by_namespace(element, ns, local_name))
    element.remove_attribute_ns(attribute->name.ns, attribute->name.local);
}

Result<bool> toggle_attribute(Element& element, std::string_view name, std::optional<bool> force) {
  TRY(validate_local_name(name, NameContext::Attribute));
  const bool present = has_attribute(element, name);
  const bool wanted = force.value_or(!present);
  if (wanted && !present) TRY(set_attribute(element, name, ""));
  if (!wanted) remove_attribute(element, name);
  return wanted;
}

bool has_attribute(const Element& element, std::string_view name) {
  return get_attribute(element, name) != nullptr;
}

bool has_attribute_ns(const Element& element, const Namespace& ns, std::string_view local_name) {
  return get_attribute_ns(element, ns, local_name) != nullptr;
}

Attr* get_attribute_node(Element& element, std::string_view name) {
  return attributes(element).get_named_item(name);
}

Attr* get_attribute_node_ns(Element& element, const Namespace& ns, std::string_view local_name) {
  return attributes(element).get_named_item_ns(ns, local_name);
}

Result<Attr*> set_attribute_node(Element& element, Attr& attribute) {
  return attributes(element).set_named_item(attribute);
}

Result<Attr*> set_attribute_node_ns(Element& element, Attr& attribute) {
  return set_attribute_node(element, attribute);
}

Result<Attr*> remove_attribute_node(Element& element, Attr& attribute) {
  return attributes(element).remove_node(&attribute);
}

Result<ShadowRoot*> attach_shadow(Element& element, const ShadowRootInit& init) {
  const RegistryChoice registry = TRY(requested_registry(element.document(), init.custom_element_registry));
  ShadowRoot* root = TRY(ShadowRoot::attach(element, {.is_open = init.mode == "open",
                                                      .delegates_focus = init.delegates_focus,
                                                      .clonable = init.clonable,
                                                      .serializable = init.serializable,
                                                      .manual_slots = init.slot_assignment == "manual"}));
  inherit_registry(*root, registry);
  return root;
}

ShadowRoot* shadow_root(const Element& element) {
  ShadowRoot* root = element.attached_shadow_root();
  return root && root->is_open() ? root : nullptr;
}

// https://dom.spec.whatwg.org/#insert-adjacent
Result<Node*> insert_adjacent_element(Element& element, std::string_view where, Node& inserted) {
  const std::string position = to_ascii_lower(where);
  if (position == "afterbegin") return element.insert_before(inserted, element.first_child());
  if (position == "beforeend") return element.append_child(inserted);
  if (position != "beforebegin" && position != "afterend")
    return fail(DomError::Syntax,
                concat("'", where, "' is not beforebegin, afterbegin, beforeend or afterend"));
  if (!element.parent_node()) return nullptr;
  return element.parent_node()->insert_before(inserted,
                                              position == "afterend" ? element.next_sibling() : &element);
}

Result<void> insert_adjacent_text(Element& element, std::string_view where, std::string data) {
  TRY(insert_adjacent_element(element, where, *js::make<Text>(element.document(), std::move(data))));
  return {};
}

}  // namespace skiff::web
