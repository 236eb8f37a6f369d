#include "engine/web/dom/named_node_map.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/tree_mutation.h"

namespace skiff::web {

namespace {

bool is_folded_away(const Element& element, std::string_view name) {
  return std::ranges::any_of(name, is_ascii_upper) && element.is_html_element() &&
         element.document().is_html();
}

}  // namespace

const Attribute* find_attribute_by_name(const Element& element, std::string_view qualified_name) {
  std::string lowered;
  if (is_folded_away(element, qualified_name)) qualified_name = lowered = to_ascii_lower(qualified_name);
  for (const Attribute& attribute : element.attribute_list())
    if (attribute.name.has_text(qualified_name)) return &attribute;
  return nullptr;
}

const Attribute* find_attribute_by_namespace(const Element& element, const std::optional<std::string>& ns,
                                             std::string_view local_name) {
  const std::string_view uri = ns ? std::string_view(*ns) : "";
  for (const Attribute& attribute : element.attribute_list())
    if (attribute.name.local.view() == local_name && attribute.name.ns.view() == uri) return &attribute;
  return nullptr;
}

Attr* NamedNodeMap::node_for(const Attribute* attribute) {
  if (!attribute) return nullptr;
  for (const auto& node : nodes_)
    if (node->name_.local == attribute->name.local && node->name_.ns == attribute->name.ns) return node;
  auto* node = js::make<Attr>(element_->document(), attribute->name, "");
  attach_node(*node);
  return node;
}

void NamedNodeMap::attach_node(Attr& node) {
  node.owner_ = element_;
  nodes_.emplace_back(&node);
}

void NamedNodeMap::detach_node(const QualifiedName& name, const std::string& last_value) {
  const auto found = std::ranges::find_if(nodes_, [&name](const auto& node) {
    return node->name_.local == name.local && node->name_.ns == name.ns;
  });
  if (found == nodes_.end()) return;
  (*found)->detached_value_ = last_value;
  (*found)->owner_ = nullptr;
  nodes_.erase(found);
}

Attr* NamedNodeMap::item(uint32_t index) {
  return index < length() ? node_for(&element_->attribute_list()[index]) : nullptr;
}

std::vector<std::string> NamedNodeMap::supported_names() const {
  std::vector<std::string> names;
  for (const Attribute& attribute : element_->attribute_list()) {
    std::string name = attribute.name.to_string();
    if (!is_folded_away(*element_, name) && !std::ranges::contains(names, name))
      names.push_back(std::move(name));
  }
  return names;
}

Attr* NamedNodeMap::get_named_item(std::string_view name) {
  return node_for(find_attribute_by_name(*element_, name));
}

Attr* NamedNodeMap::get_named_item_ns(const std::optional<std::string>& ns, std::string_view local_name) {
  return node_for(find_attribute_by_namespace(*element_, ns, local_name));
}

// https://dom.spec.whatwg.org/#concept-element-attributes-set
Result<Attr*> NamedNodeMap::set_named_item(Attr& attribute) {
  if (attribute.owner_ == element_) return &attribute;
  if (attribute.owner_) return fail(DomError::InUseAttribute, "the attribute belongs to another element");

  Attr* old = get_named_item_ns(attribute.name_.ns.string(), attribute.name_.local);
  if (old) detach_node(old->name_, old->value());
  adopt(attribute, element_->document());
  attach_node(attribute);
  element_->set_attribute(attribute.name_, std::move(attribute.detached_value_));
  return old;
}

Result<Attr*> NamedNodeMap::remove_node(Attr* attribute) {
  if (!attribute || attribute->owner_ != element_)
    return fail(DomError::NotFound, "the element has no such attribute");
  element_->remove_attribute_ns(attribute->name_.ns, attribute->name_.local);
  return attribute;
}

void NamedNodeMap::Trace(js::Visitor* visitor) const {
  js::trace(visitor, element_, nodes_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
