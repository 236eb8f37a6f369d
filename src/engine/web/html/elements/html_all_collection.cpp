#include "engine/web/html/elements/html_all_collection.h"

#include <charconv>
#include <unordered_set>
#include "engine/web/dom/traversal.h"

namespace skiff::web {

namespace {

std::array<std::string_view, 2> names_of(const Element& element) {
  const bool shows_name =
      element.is_html_element() &&
      has_token("a button embed form frame frameset iframe img input map meta object select textarea",
                element.local_name());
  return {element.id(), shows_name ? element.attribute_or_empty("name"_atom) : ""};
}

}  // namespace

js::Wrappable* HTMLAllCollection::item(const std::optional<std::string>& name_or_index) const {
  if (!name_or_index) return nullptr;
  uint32_t index = 0;
  std::from_chars(name_or_index->data(), name_or_index->data() + name_or_index->size(), index);
  return index != UINT32_MAX && std::to_string(index) == *name_or_index ? item(index)
                                                                        : named_item(*name_or_index);
}

js::Wrappable* HTMLAllCollection::named_item(const std::string& name) const {
  if (name.empty()) return nullptr;
  auto* named = js::make<HTMLCollection>(LiveElements::descendants(
      every_->elements().root(),
      [name](const Element& element) { return std::ranges::contains(names_of(element), name); }, true));
  if (named->item(1)) return named;
  return named->item(0);
}

std::vector<std::string> HTMLAllCollection::supported_names() const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> listed{""};
  for (const Element& element : descendant_elements_of(every_->elements().root()))
    for (const std::string_view name : names_of(element))
      if (listed.insert(name).second) names.emplace_back(name);
  return names;
}

void HTMLAllCollection::Trace(js::Visitor* visitor) const {
  js::trace(visitor, every_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
