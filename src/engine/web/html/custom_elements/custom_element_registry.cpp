#include "engine/web/html/custom_elements/custom_element_registry.h"

#include "base/strings.h"
#include "engine/js/from_js.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/custom_elements/node_registry.h"
#include "engine/web/html/custom_elements/reactions.h"
#include "engine/web/html/elements/element_classes.h"
#include "engine/web/html/elements/plain_elements.h"
#include "engine/web/html/global_scope.h"
#include "idl/element_definition_options.h"

namespace skiff::web {

namespace {

std::unexpected<Error> invalid_name(std::string_view name) {
  return fail(DomError::Syntax, concat("'", name, "' is not a valid custom element name"));
}

Result<js::Callback*> read_callback(v8::Local<v8::Object> prototype, std::string_view name) {
  const js::Local value = TRY(js::get_property(prototype, name));
  if (value->IsUndefined()) return nullptr;
  if (!value->IsFunction()) return fail(JsError::Type, concat(name, " must be a function"));
  return js::make<js::Callback>(value.As<v8::Object>());
}

Result<js::Local> call_method(js::Local object, js::Local method) {
  if (!method->IsFunction()) return fail(JsError::Type, "the list of names is not iterable");
  const js::Local result =
      TRY(js::checked(method.As<v8::Function>()->Call(js::current_context(), object, 0, nullptr)));
  if (!result->IsObject()) return fail(JsError::Type, "the iterator over the names must give objects");
  return result;
}

// Reads an optional static sequence<DOMString>.
Result<std::vector<Atom>> read_names(v8::Local<v8::Object> constructor, std::string_view property) {
  std::vector<Atom> names;
  const js::Local list = TRY(js::get_property(constructor, property));
  if (list->IsUndefined()) return names;
  if (!list->IsObject()) return fail(JsError::Type, concat(property, " must be a list"));
  const js::Local begin = TRY(
      js::checked(list.As<v8::Object>()->Get(js::current_context(), v8::Symbol::GetIterator(js::isolate()))));
  const auto iterator = TRY(call_method(list, begin)).As<v8::Object>();
  const js::Local next = TRY(js::get_property(iterator, "next"));
  for (;;) {
    const auto step = TRY(call_method(iterator, next)).As<v8::Object>();
    if (TRY(js::get_property(step, "done"))->BooleanValue(js::isolate())) return names;
    names.emplace_back(TRY(js::get_property(step, "value").and_then(js::to_string)));
  }
}

// The order of these reads is observable.
Result<void> read_class(CustomElementDefinition& definition) {
  const v8::Local<v8::Object> constructor = definition.constructor->object();
  const js::Local prototype = TRY(js::get_property(constructor, "prototype"));
  if (!prototype->IsObject()) return fail(JsError::Type, "the constructor's prototype must be an object");

  size_t next = 0;
  const auto read_callbacks = [&](std::initializer_list<std::string_view> names) -> Result<void> {
    for (const std::string_view name : names)
      definition.callbacks.at(next++) = TRY(read_callback(prototype.As<v8::Object>(), name));
    return {};
  };
  TRY(read_callbacks({"connectedCallback", "disconnectedCallback", "connectedMoveCallback", "adoptedCallback",
                      "attributeChangedCallback"}));
  if (definition.callbacks[std::to_underlying(Lifecycle::AttributeChanged)])
    definition.observed_attributes = TRY(read_names(constructor, "observedAttributes"));

  const std::vector<Atom> disabled = TRY(read_names(constructor, "disabledFeatures"));
  definition.disables_internals = std::ranges::contains(disabled, "internals"_atom);
  definition.disables_shadow = std::ranges::contains(disabled, "shadow"_atom);
  definition.is_form_associated =
      TRY(js::get_property(constructor, "formAssociated"))->BooleanValue(js::isolate());
  if (!definition.is_form_associated) return {};
  TRY(read_callbacks({"formAssociatedCallback", "formResetCallback", "formDisabledCallback"}));
  // Form state is never restored, but the callback must still be valid.
  TRY(read_callback(prototype.As<v8::Object>(), "formStateRestoreCallback"));
  return {};
}

}  // namespace

CustomElementRegistry& custom_elements(GlobalScope& window) {
  return window.supplement<CustomElementRegistry>();
}

CustomElementRegistry::CustomElementRegistry(GlobalScope& global, bool is_scoped)
    : global_(&global), is_scoped_(is_scoped) {}

CustomElementRegistry* CustomElementRegistry::create() {
  return js::make<CustomElementRegistry>(GlobalScope::current(), /*is_scoped=*/true);
}

void CustomElementRegistry::serve(Document& document) {
  if (!std::ranges::contains(documents_, js::Member<Document>(&document))) documents_.emplace_back(&document);
}

// https://html.spec.whatwg.org/#dom-customelementregistry-initialize
Result<void> CustomElementRegistry::initialize(Node& root) {
  TRY(requested_registry(root.document(), this));
  if (!is_scoped_ && root.is_document())
    return fail(DomError::NotSupported, "a document has its global registry already");
  for (Node* node = &root; node; node = next_in_tree(*node, &root)) {
    if (!node->is_element() && !node->is_shadow_root() && !node->is_document()) continue;
    if (!custom_element_registry(*node)) choose_registry(*node, this);
    if (node->is_element() && custom_element_registry(*node) == this) try_to_upgrade(*node->as_element());
  }
  return {};
}

Result<void> CustomElementRegistry::check_new_definition(std::string_view name,
                                                         const js::Callback& constructor) const {
  if (!constructor.object()->IsConstructor())
    return fail(JsError::Type, "a custom element needs a constructor");
  if (!is_valid_custom_element_name(name)) return invalid_name(name);
  if (find(Atom::find(name)))
    return fail(DomError::NotSupported, concat("the name '", name, "' is already defined"));
  if (find(constructor.object()))
    return fail(DomError::NotSupported, "this constructor already defines an element");
  if (is_defining_) return fail(DomError::NotSupported, "another element is being defined");
  return {};
}

// https://html.spec.whatwg.org/#dom-customelementregistry-define
Result<void> CustomElementRegistry::define(std::string_view name, js::Callback* constructor,
                                           const ElementDefinitionOptions& options) {
  TRY(check_new_definition(name, *constructor));
  auto* definition = js::make<CustomElementDefinition>();
  definition->name = definition->local_name = Atom(name);
  definition->constructor = constructor;
  if (is_scoped_) definition->scoped_registry = this;
  if (options.extends) {
    if (is_scoped_) return fail(DomError::NotSupported, "a scoped registry cannot extend built-in elements");
    definition->local_name = Atom(*options.extends);
    if (is_valid_custom_element_name(*options.extends) ||
        html_element_class(definition->local_name).interface == &HTMLUnknownElement::interface_spec)
      return fail(DomError::NotSupported,
                  concat("'", *options.extends, "' is not an element that can be extended"));
  }

  is_defining_ = true;
  const Result<void> read = read_class(*definition);
  is_defining_ = false;
  if (read) add(*definition);
  return read;
}

void CustomElementRegistry::add(CustomElementDefinition& definition) {
  by_name_.emplace(definition.name, &definition);
  by_constructor_hash_.emplace(definition.constructor->object()->GetIdentityHash(), &definition);
  const auto upgrade_in = [&definition](Document& document) {
    for (Node& node : subtree_with_shadows(document))
      if (node.is_html(definition.local_name) && look_up_definition(*node.as_element()) == &definition)
        enqueue_upgrade(*node.as_element(), definition);
  };
  if (!is_scoped_) upgrade_in(*global_->associated_document());
  for (Document* document : documents_) upgrade_in(*document);
  if (const auto awaited = awaited_.extract(definition.name)) {
    js::Promise* promise = awaited.mapped();
    promise->resolve(definition.constructor);
  }
}

CustomElementDefinition* CustomElementRegistry::find(Atom name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second.Get();
}

CustomElementDefinition* CustomElementRegistry::find(v8::Local<v8::Object> constructor) const {
  for (auto [at, end] = by_constructor_hash_.equal_range(constructor->GetIdentityHash()); at != end; ++at)
    if (at->second->constructor->object() == constructor) return at->second;
  return nullptr;
}

js::Local CustomElementRegistry::get(std::string_view name) const {
  const CustomElementDefinition* definition = find(Atom::find(name));
  return definition ? js::to_js(definition->constructor) : js::to_js(js::undefined);
}

std::optional<Atom> CustomElementRegistry::get_name(const js::Callback* constructor) const {
  const CustomElementDefinition* definition = find(constructor->object());
  return definition ? std::optional(definition->name) : std::nullopt;
}

Result<js::Promise*> CustomElementRegistry::when_defined(std::string_view name) {
  if (!is_valid_custom_element_name(name)) return invalid_name(name);
  if (const CustomElementDefinition* definition = find(Atom(name)))
    return js::resolved_promise(definition->constructor);
  js::Member<js::Promise>& promise = awaited_[Atom(name)];
  if (!promise) promise = js::make<js::Promise>();
  return promise.Get();
}

void CustomElementRegistry::upgrade(Node& root) const {
  for (Node& node : subtree_with_shadows(root))
    if (node.is_element() && custom_element_registry(node) == this) try_to_upgrade(*node.as_element());
}

js::Realm* CustomElementRegistry::home_realm() const { return global_->home_realm(); }

void CustomElementRegistry::Trace(js::Visitor* visitor) const {
  js::trace(visitor, global_, documents_, by_name_, by_constructor_hash_, awaited_);
  Wrappable::Trace(visitor);
}

}  // namespace skiff::web
