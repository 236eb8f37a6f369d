#pragma once

#include "engine/web/html/elements/foreign_elements.h"
#include "engine/web/html/elements/html_element.h"
#include "engine/web/html/scripting/script_loader.h"

namespace skiff::web {

// Passes a script element's changes on to its loader.
template <class Base>
class ScriptElement : public Base {
 public:
  explicit ScriptElement(const ElementInit& init) : Base(init) {}

  void post_connection() override {
    Base::post_connection();
    ScriptLoader::of(*this).did_change();
  }
  void children_changed(const ChildrenChange& change) override {
    Base::children_changed(change);
    if (change.kind != ChildrenChange::Kind::Removed) ScriptLoader::of(*this).did_change();
  }
  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override {
    Base::attribute_changed(name, old_value, value);
    if (name == "async"_atom && value) ScriptLoader::of(*this).stop_forcing_async();
    if (name == (this->is_html_element() ? "src"_atom : "href"_atom) && value)
      ScriptLoader::of(*this).did_change();
  }
  void cloned(Node& copy, bool subtree) const override {
    Base::cloned(copy, subtree);
    if (const auto* loader = this->template find_supplement<ScriptLoader>())
      loader->copy_state_to(*copy.as_element());
  }
};

// https://html.spec.whatwg.org/#the-script-element
class HTMLScriptElement final : public ScriptElement<HTMLElement> {
  SKIFF_INTERFACE(HTMLScriptElement);

 public:
  using ScriptElement::ScriptElement;

  bool async() { return ScriptLoader::of(*this).is_async(); }
  void set_async(bool value) {
    ScriptLoader::of(*this).stop_forcing_async();
    set_boolean_attribute("async"_atom, value);
  }
  std::string text() const { return child_text(); }
  void set_text(std::string text) { replace_all_with_text(std::move(text)); }
  static bool supports(std::string_view type) {
    return type == "classic" || type == "module" || type == "importmap";
  }
};

// https://svgwg.org/svg2-draft/interact.html#ScriptElement
class SVGScriptElement final : public ScriptElement<SVGElement> {
  SKIFF_INTERFACE(SVGScriptElement);

 public:
  using ScriptElement::ScriptElement;
};

}  // namespace skiff::web
