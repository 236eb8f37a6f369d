#include "engine/web/html/custom_elements/node_registry.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/custom_elements/custom_element_registry.h"

namespace skiff::web {

namespace {

struct StoredChoice final : js::Cell {
  js::Member<CustomElementRegistry> registry;
  bool is_set = false;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, registry); }
};

CustomElementRegistry* window_registry(const Document& document) {
  return document.window() ? &custom_elements(document.global_scope()) : nullptr;
}

}  // namespace

RegistryChoice chosen_registry(const Node& node) {
  const auto* stored = node.find_supplement<StoredChoice>();
  return stored && stored->is_set ? RegistryChoice(stored->registry.Get()) : std::nullopt;
}

void choose_registry(Node& node, CustomElementRegistry* registry) {
  const bool is_usual = registry && !registry->is_scoped();
  if (is_usual && !chosen_registry(node)) return;
  auto& stored = node.supplement<StoredChoice>();
  stored.is_set = !is_usual;
  stored.registry = is_usual ? nullptr : registry;
  if (stored.registry) registry->serve(node.document());
}

void inherit_registry(Node& node, RegistryChoice choice) {
  if (!choice) choice = chosen_registry(node.document());
  if (choice) choose_registry(node, *choice);
}

CustomElementRegistry* resolve_registry(const Document& document, RegistryChoice choice) {
  return choice ? *choice : custom_element_registry(document);
}

CustomElementRegistry* custom_element_registry(const Node& node) {
  const RegistryChoice choice = chosen_registry(node);
  return choice ? *choice : window_registry(node.document());
}

Result<RegistryChoice> requested_registry(const Document& document, CustomElementRegistry* registry) {
  if (!registry) return std::nullopt;
  if (!registry->is_scoped() && registry != custom_element_registry(document))
    return fail(DomError::NotSupported, "the registry is another document's global one");
  return registry;
}

void update_registry_after_adoption(Node& node) {
  auto* stored = node.find_supplement<StoredChoice>();
  if (!stored || !stored->is_set) return;
  if (stored->registry)
    stored->registry->serve(node.document());
  else if (!node.is_shadow_root())
    stored->is_set = node.parent_node() && chosen_registry(*node.parent_node()) == RegistryChoice(nullptr);
}

}  // namespace skiff::web
