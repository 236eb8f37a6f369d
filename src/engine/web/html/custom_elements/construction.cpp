#include "engine/web/html/custom_elements/construction.h"

#include "engine/js/call.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/custom_elements/custom_element_registry.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/element_classes.h"
#include "engine/web/html/elements/plain_elements.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/html_constructor.h"

namespace skiff::web {

namespace {

// Runs `steps` as script of the definition's realm. False if they failed, which has then been reported.
template <class Steps>
bool run_reporting(const CustomElementDefinition& definition, Steps steps) {
  const js::RealmScope realm(definition.constructor->realm());
  const js::ScriptScope script;
  const v8::TryCatch caught(js::isolate());
  const Result<void> result = steps();
  if (result) return true;
  if (result.error().kind == JsError::Pending)
    js::report_exception(caught);
  else
    js::report_exception(js::to_exception(result.error()));
  return false;
}

// The constructors that the engine is running, innermost first. A class may be defined in several registries.
struct ActiveConstructor {
  CustomElementDefinition& definition;
  const ActiveConstructor* outer;
};
const ActiveConstructor* active_constructor = nullptr;

Result<js::Local> call_constructor(CustomElementDefinition& definition) {
  const ActiveConstructor active{definition, active_constructor};
  active_constructor = &active;
  const auto made = definition.constructor->object()->CallAsConstructor(js::current_context(), 0, nullptr);
  active_constructor = active.outer;
  return js::checked(made);
}

CustomElementDefinition* definition_for(js::Local constructor, GlobalScope& global) {
  if (!constructor->IsObject()) return nullptr;
  for (const ActiveConstructor* active = active_constructor; active; active = active->outer) {
    if (active->definition.constructor->object() != constructor) continue;
    if (active->definition.scoped_registry) return &active->definition;
    break;
  }
  return custom_elements(global).find(constructor.As<v8::Object>());
}

Result<void> check_constructed(const Element* element, const ElementInit& init) {
  if (!element) return fail(JsError::Type, "a custom element's constructor must return an HTMLElement");
  if (!element->attribute_list().empty() || element->has_child_nodes() || element->parent_node())
    return fail(DomError::NotSupported, "a new custom element must have no attributes, children or parent");
  if (&element->document() != &init.document || element->local_name() != init.name.local)
    return fail(DomError::NotSupported, "a custom element's constructor returned some other element");
  return {};
}

Result<Element*> element_to_construct(CustomElementDefinition& definition, Document& document) {
  if (!definition.construction_stack.empty()) {
    if (Element* upgrading = std::exchange(definition.construction_stack.back(), nullptr)) return upgrading;
    return fail(JsError::Type, "this custom element has been constructed already");
  }
  Element* element =
      html_element_class(definition.local_name).make({document, {definition.local_name, ns::html()}});
  auto& data = element->supplement<CustomElementData>();
  data.definition = &definition;
  if (definition.scoped_registry)
    choose_registry(*element, static_cast<CustomElementRegistry*>(definition.scoped_registry.Get()));
  if (!definition.is_autonomous()) data.is_value = definition.name;
  element->set_custom_element_state(CustomElementState::Custom);
  return element;
}

Result<js::Local> construct_for_call(const js::CallInfo& call) {
  const js::Local new_target = call.NewTarget();
  const js::InterfaceSpec& interface = *js::called_member(call).owner;
  GlobalScope& global = GlobalScope::current();
  CustomElementDefinition* definition = definition_for(new_target, global);
  if (!definition || new_target == js::Realm::current().interface_object(interface))
    return fail(JsError::Type, "Illegal constructor");
  if (html_element_class(definition->local_name).interface != &interface)
    return fail(JsError::Type, "the custom element's class extends the wrong interface");

  // V8 has read the new target's prototype already, for a receiver that goes unused.
  const js::Local prototype = call.This()->GetPrototypeV2();
  const v8::Local<v8::Object> wrapper =
      TRY(element_to_construct(*definition, *global.associated_document()))->wrapper();
  if (wrapper->SetPrototypeV2(js::current_context(), prototype).IsNothing())
    return fail(JsError::Pending, {});
  return wrapper;
}

}  // namespace

void upgrade_element(Element& element, CustomElementDefinition& definition) {
  if (element.custom_element_state() != CustomElementState::Undefined) return;
  auto& data = element.supplement<CustomElementData>();
  data.definition = &definition;
  element.set_custom_element_state(CustomElementState::Failed);
  for (const Attribute& attribute : element.attribute_list())
    enqueue_attribute_changed(element, attribute.name, nullptr, &attribute.value);
  if (element.is_connected()) enqueue_reaction(element, Lifecycle::Connected);

  definition.construction_stack.emplace_back(&element);
  const bool succeeded = run_reporting(definition, [&]() -> Result<void> {
    if (definition.disables_shadow && element.attached_shadow_root())
      return fail(DomError::NotSupported, "the element has a shadow root, which its definition disables");
    element.set_custom_element_state(CustomElementState::Precustomized);
    if (js::unwrap(TRY(call_constructor(definition))) != &element)
      return fail(JsError::Type, "a custom element's constructor must return the element being upgraded");
    element.set_custom_element_state(CustomElementState::Custom);
    update_form_association(element);
    return {};
  });
  definition.construction_stack.pop_back();
  if (succeeded) return;
  element.set_custom_element_state(CustomElementState::Failed);
  data.definition = nullptr;
  data.reactions.clear();
}

Element* construct_autonomous_element(const ElementInit& init, CustomElementDefinition& definition) {
  Element* element = nullptr;
  const bool succeeded = run_reporting(definition, [&]() -> Result<void> {
    element = js::unwrap_as<HTMLElement>(TRY(call_constructor(definition)));
    return check_constructed(element, init);
  });
  if (succeeded) {
    element->set_prefix(init.name.prefix);
    return element;
  }
  element = js::make<HTMLUnknownElement>(init);
  element->set_custom_element_state(CustomElementState::Failed);
  return element;
}

void construct_html_element(const v8::FunctionCallbackInfo<v8::Value>& call) {
  const Result<js::Local> element = construct_for_call(call);
  if (element)
    call.GetReturnValue().Set(*element);
  else
    js::throw_error(element.error());
}

}  // namespace skiff::web
