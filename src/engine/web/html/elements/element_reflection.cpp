#include "engine/web/html/elements/element_reflection.h"

#include "base/strings.h"
#include "engine/js/realm.h"
#include "engine/web/dom/traversal.h"

namespace skiff::web {

namespace {

struct ElementReferences final : js::Cell {
  std::unordered_map<Atom, std::vector<js::WeakMember<Element>>> assigned;
  std::unordered_map<Atom, std::vector<js::Member<Element>>> last_elements;
  std::unordered_map<Atom, js::Value> last_arrays;

  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, assigned, last_elements, last_arrays);
  }
};

// References may lead out of a shadow tree, but not into one.
bool is_reachable(const Element& target, const Element& viewer) {
  const Node& root = target.root();
  return &root != &target && contains_including_shadows(root, viewer);
}

std::optional<std::vector<js::Member<Element>>> assigned_elements(const Element& holder, Atom name,
                                                                  const Element& viewer) {
  const auto* references = holder.find_supplement<ElementReferences>();
  if (!references || !references->assigned.contains(name)) return std::nullopt;
  std::vector<js::Member<Element>> elements;
  for (Element* element : references->assigned.at(name))
    if (element && is_reachable(*element, viewer)) elements.emplace_back(element);
  return elements;
}

}  // namespace

Element* reflected_element(const Element& holder, Atom name, const Element& viewer) {
  if (const auto assigned = assigned_elements(holder, name, viewer))
    return assigned->empty() ? nullptr : assigned->front().Get();
  const std::string_view id = holder.attribute_or_empty(name);
  return id.empty() ? nullptr : find_by_id(viewer, id);
}

void set_reflected_element(Element& holder, Atom name, Element* value) {
  set_reflected_elements(holder, name, value ? std::optional(std::vector{value}) : std::nullopt);
}

js::Local reflected_elements(Element& holder, Atom name, const Element& viewer) {
  if (!holder.has_attribute(name)) return js::to_js(nullptr);
  auto& references = holder.supplement<ElementReferences>();
  auto elements = assigned_elements(holder, name, viewer).value_or(std::vector<js::Member<Element>>());
  for (const std::string_view id : split_on_whitespace(holder.attribute_or_empty(name)))
    if (Element* element = find_by_id(viewer, id)) elements.emplace_back(element);
  // Worlds must not share an array.
  if (js::Realm::current().world() != 0) return js::to_frozen_array(js::RootedVector<Element>(elements));

  js::Value& array = references.last_arrays[name];
  if (auto& last = references.last_elements[name]; array.empty() || last != elements) {
    last = std::move(elements);
    array.set(js::to_frozen_array(last));
  }
  return array.get();
}

void set_reflected_elements(Element& holder, Atom name, const std::optional<std::vector<Element*>>& value) {
  holder.set_boolean_attribute(name, value.has_value());
  if (value) holder.supplement<ElementReferences>().assigned[name] = {value->begin(), value->end()};
}

void forget_reflected_elements(const Element& holder, Atom name) {
  if (auto* references = holder.find_supplement<ElementReferences>()) references->assigned.erase(name);
}

}  // namespace skiff::web
