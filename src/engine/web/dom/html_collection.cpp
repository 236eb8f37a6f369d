#include "engine/web/dom/html_collection.h"

#include "engine/web/dom/document.h"

namespace skiff::web {

namespace {

constexpr auto while_held = CollectionCache::Lifetime::WhileHeld;

bool has_class(const Element& element, std::string_view name) {
  const std::string_view classes = element.attribute_or_empty("class"_atom);
  if (classes.size() < name.size()) return false;
  if (element.document().in_quirks_mode()) return has_token(to_ascii_lower(classes), to_ascii_lower(name));
  return has_token(classes, name);
}

LiveElements::Filter named(Atom local_name) {
  return [local_name](const Element& element) { return element.is_html(local_name); };
}

}  // namespace

bool has_id_or_name(const Element& element, std::string_view name) {
  return !name.empty() && (element.id() == name ||
                           (element.is_html_element() && element.attribute_or_empty("name"_atom) == name));
}

Element* HTMLCollection::named_item(std::string_view name) const {
  for (const auto& element : elements_.all())
    if (has_id_or_name(*element, name)) return element;
  return nullptr;
}

std::vector<std::string> HTMLCollection::supported_names() const {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen{""};
  const auto add = [&](std::string_view name) {
    if (seen.insert(name).second) names.emplace_back(name);
  };
  for (const auto& element : elements_.all()) {
    add(element->id());
    if (element->is_html_element()) add(element->attribute_or_empty("name"_atom));
  }
  return names;
}

void HTMLCollection::Trace(js::Visitor* visitor) const {
  js::trace(visitor, elements_);
  Wrappable::Trace(visitor);
}

void LiveNodeList::Trace(js::Visitor* visitor) const {
  js::trace(visitor, elements_);
  NodeList::Trace(visitor);
}

js::Wrappable* CollectionCache::find(std::string_view key) const {
  const auto found = collections_.find(key);
  return found == collections_.end() ? nullptr : found->second.Get();
}

void CollectionCache::add(std::string_view key, js::Wrappable& collection, Lifetime lifetime) {
  if (collections_.size() >= prune_at_) {
    std::erase_if(collections_, [](const auto& entry) { return !entry.second; });
    prune_at_ = 32 + (collections_.size() * 2);
  }
  collections_[std::string(key)] = &collection;
  if (lifetime == Lifetime::WithNode) kept_.emplace_back(&collection);
}

HTMLCollection& descendants_named(Node& root, Atom local_name) {
  return cached_collection(root, concat("descendant ", local_name),
                           [&] { return LiveElements::descendants(root, named(local_name), false); });
}

HTMLCollection& children_named(Node& root, Atom local_name) {
  return cached_collection(root, concat("child ", local_name),
                           [&] { return LiveElements::children(root, named(local_name)); });
}

HTMLCollection& children(Node& parent) {
  if (auto* existing = parent.find_supplement<HTMLCollection>()) return *existing;
  LiveElements elements = LiveElements::children(parent, [](const Element&) { return true; });
  return parent.rare_data().supplements.get<HTMLCollection>(elements);
}

// https://dom.spec.whatwg.org/#concept-getelementsbytagname
HTMLCollection& get_elements_by_tag_name(Node& root, const std::string& qualified_name) {
  const bool in_html = root.document().is_html();
  const auto describe = [&] {
    auto filter = [name = qualified_name,
                   html_name = in_html ? to_ascii_lower(qualified_name) : qualified_name,
                   any = qualified_name == "*"](const Element& element) {
      return any || element.qualified_name().has_text(element.is_html_element() ? html_name : name);
    };
    return LiveElements::descendants(root, std::move(filter), false);
  };
  return cached_collection(root, concat(in_html ? "tag " : "xml ", qualified_name), describe, while_held);
}

HTMLCollection& get_elements_by_tag_name_ns(Node& root, const std::optional<std::string>& ns,
                                            const std::string& local_name) {
  const std::string uri = ns.value_or("");
  const auto describe = [&] {
    auto filter = [uri, local_name](const Element& element) {
      return (uri == "*" || element.ns().view() == uri) &&
             (local_name == "*" || element.local_name().view() == local_name);
    };
    return LiveElements::descendants(root, std::move(filter), false);
  };
  return cached_collection(root, concat("ns ", uri.size(), ' ', uri, local_name), describe, while_held);
}

// https://dom.spec.whatwg.org/#concept-getelementsbyclassname
HTMLCollection& get_elements_by_class_name(Node& root, const std::string& names) {
  const auto describe = [&] {
    const auto tokens = split_on_whitespace(names);
    auto filter = [classes = std::vector<std::string>(tokens.begin(), tokens.end())](const Element& element) {
      return !classes.empty() &&
             std::ranges::all_of(classes, [&](const std::string& name) { return has_class(element, name); });
    };
    return LiveElements::descendants(root, std::move(filter), true);
  };
  return cached_collection(root, concat("class ", names), describe, while_held);
}

}  // namespace skiff::web
