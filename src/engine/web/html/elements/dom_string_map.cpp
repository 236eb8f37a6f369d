#include "engine/web/html/elements/dom_string_map.h"

#include "base/strings.h"
#include "engine/web/dom/name_validation.h"

namespace skiff::web {

namespace {

constexpr std::string_view data_prefix = "data-";

bool is_hyphen_before_lower(std::string_view text, size_t i) {
  return text[i] == '-' && i + 1 < text.size() && is_ascii_lower(text[i + 1]);
}

// Empty for a name that no attribute maps to.
std::string to_attribute_name(std::string_view name) {
  std::string attribute(data_prefix);
  for (size_t i = 0; i < name.size(); ++i) {
    if (is_hyphen_before_lower(name, i)) return "";
    if (is_ascii_upper(name[i])) attribute += '-';
    attribute += to_ascii_lower(name[i]);
  }
  return attribute;
}

}  // namespace

std::vector<std::string> DOMStringMap::supported_names() const {
  std::vector<std::string> names;
  for (const Attribute& attribute : element_->attribute_list()) {
    const std::string_view text = attribute.name.local;
    if (!attribute.name.ns.empty() || !text.starts_with(data_prefix) ||
        std::ranges::any_of(text, is_ascii_upper))
      continue;
    std::string& name = names.emplace_back();
    for (size_t i = data_prefix.size(); i < text.size(); ++i)
      name += is_hyphen_before_lower(text, i) ? to_ascii_upper(text[++i]) : text[i];
  }
  return names;
}

const std::string* DOMStringMap::named_item(std::string_view name) const {
  return element_->attribute(Atom::find(to_attribute_name(name)));
}

Result<void> DOMStringMap::set_named_item(std::string_view name, std::string value) const {
  const std::string attribute = to_attribute_name(name);
  if (attribute.empty())
    return fail(DomError::Syntax, concat("'", name, "' has a hyphen before a lower-case letter"));
  TRY(validate_local_name(attribute, NameContext::Attribute));
  element_->set_attribute(Atom(attribute), std::move(value));
  return {};
}

void DOMStringMap::delete_named_item(std::string_view name) const {
  element_->remove_attribute(Atom::find(to_attribute_name(name)));
}

void DOMStringMap::Trace(js::Visitor* visitor) const {
  js::trace(visitor, element_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
