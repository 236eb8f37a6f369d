#pragma once

#include "engine/js/promise.h"
#include "engine/web/html/custom_elements/definition.h"

namespace skiff::web {

class GlobalScope;
struct ElementDefinitionOptions;

// A window's supplement, or a scoped registry that script made.
// https://html.spec.whatwg.org/#custom-elements-api
class CustomElementRegistry final : public js::Wrappable {
  SKIFF_INTERFACE(CustomElementRegistry);

 public:
  explicit CustomElementRegistry(GlobalScope& global, bool is_scoped = false);
  static CustomElementRegistry* create();

  Result<void> define(std::string_view name, js::Callback* constructor,
                      const ElementDefinitionOptions& options);
  js::Local get(std::string_view name) const;
  std::optional<Atom> get_name(const js::Callback* constructor) const;
  Result<js::Promise*> when_defined(std::string_view name);
  void upgrade(Node& root) const;
  Result<void> initialize(Node& root);

  bool is_scoped() const { return is_scoped_; }
  // Notes a document in which new definitions must look for elements.
  void serve(Document& document);

  CustomElementDefinition* find(Atom name) const;
  CustomElementDefinition* find(v8::Local<v8::Object> constructor) const;

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  Result<void> check_new_definition(std::string_view name, const js::Callback& constructor) const;
  void add(CustomElementDefinition& definition);

  js::Member<GlobalScope> global_;
  std::unordered_map<Atom, js::Member<CustomElementDefinition>> by_name_;
  std::unordered_multimap<int, js::Member<CustomElementDefinition>> by_constructor_hash_;
  std::unordered_map<Atom, js::Member<js::Promise>> awaited_;
  std::vector<js::Member<Document>> documents_;
  bool is_scoped_;
  bool is_defining_ = false;
};

CustomElementRegistry& custom_elements(GlobalScope& window);

}  // namespace skiff::web
