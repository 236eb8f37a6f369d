#include "engine/web/html/custom_elements/definition.h"

#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/element_factory.h"
#include "engine/web/dom/name_validation.h"
#include "engine/web/html/custom_elements/custom_element_registry.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "engine/web/html/global_scope.h"

namespace skiff::web {

bool is_valid_custom_element_name(std::string_view name) {
  return name.contains('-') && is_ascii_lower(name[0]) && is_valid_element_local_name(name) &&
         std::ranges::none_of(name, is_ascii_upper) &&
         !is_one_of(name, {"annotation-xml", "color-profile", "font-face", "font-face-src", "font-face-uri",
                           "font-face-format", "font-face-name", "missing-glyph"});
}

CustomElementDefinition* look_up_definition(const CustomElementRegistry* registry, const QualifiedName& name,
                                            Atom is) {
  if (name.ns != ns::html() || !registry) return nullptr;
  for (const Atom key : {name.local, is})
    if (CustomElementDefinition* definition = registry->find(key);
        definition && definition->local_name == name.local)
      return definition;
  return nullptr;
}

CustomElementDefinition* look_up_definition(const Element& element) {
  return look_up_definition(custom_element_registry(element), element.qualified_name(), is_value_of(element));
}

CustomElementDefinition* definition_of(const Element& element) {
  const auto* data = element.find_supplement<CustomElementData>();
  return data ? data->definition.Get() : nullptr;
}

bool is_form_associated_custom_element(const Element& element) {
  const CustomElementDefinition* definition = definition_of(element);
  return definition && definition->is_form_associated && definition->is_autonomous();
}

Atom is_value_of(const Element& element) {
  const auto* data = element.find_supplement<CustomElementData>();
  return data ? data->is_value : Atom();
}

}  // namespace skiff::web
