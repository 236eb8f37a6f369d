#include "engine/web/dom/element_factory.h"

#include "engine/web/html/custom_elements/construction.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/element_classes.h"

namespace skiff::web {

namespace {

bool may_be_custom(const QualifiedName& name, Atom is) {
  return name.ns == ns::html() && (!is.empty() || is_valid_custom_element_name(name.local));
}

Element* make_plain_element(const ElementInit& init, RegistryChoice registry) {
  Element* element = element_class(init.name).make(init);
  inherit_registry(*element, registry);
  return element;
}

}  // namespace

Element* create_element(Document& document, const QualifiedName& name, CreatedBy created_by, Atom is,
                        RegistryChoice registry) {
  const ElementInit init{document, name, created_by};
  if (!may_be_custom(name, is)) return make_plain_element(init, registry);

  CustomElementDefinition* definition = look_up_definition(resolve_registry(document, registry), name, is);
  const bool at_once = created_by == CreatedBy::Script || created_by == CreatedBy::DocumentParser;
  if (definition && definition->is_autonomous() && at_once)
    return construct_autonomous_element(init, *definition);

  Element* element = make_plain_element(init, registry);
  element->set_custom_element_state(CustomElementState::Undefined);
  if (!is.empty() && !(definition && definition->is_autonomous()))
    element->supplement<CustomElementData>().is_value = is;
  if (definition && at_once) upgrade_element(*element, *definition);
  if (definition && !at_once) enqueue_upgrade(*element, *definition);
  return element;
}

bool is_defined_custom_element(Document& document, const QualifiedName& name, Atom is,
                               RegistryChoice registry) {
  return may_be_custom(name, is) && look_up_definition(resolve_registry(document, registry), name, is);
}

}  // namespace skiff::web
