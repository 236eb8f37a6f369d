#include "engine/web/csp/enforcement.h"
#include "engine/web/css/cssom/css_style_declaration.h"
#include "engine/web/dom/document.h"

namespace skiff::web {
namespace {

// The `style` attribute is the truth, and this its parsed form.
class InlineStyle final : public CSSStyleDeclaration {
 public:
  explicit InlineStyle(Element& element) : element_(&element) {}

  css::DeclarationBlock& block() override {
    if (const std::string_view text = element_->attribute_or_empty("style"_atom); text != source_) {
      source_ = text;
      block_ = css::DeclarationBlock::parse(csp::allows_style_attribute(*element_) ? text : "", is_quirks());
    }
    return block_;
  }

  js::Realm* home_realm() const override { return element_->home_realm(); }
  void Trace(js::Visitor* visitor) const override {
    js::trace(visitor, element_);
    CSSStyleDeclaration::Trace(visitor);
  }

 private:
  void did_change() override {
    source_ = block_.serialize();
    element_->set_attribute("style"_atom, source_);
  }
  bool is_quirks() const override { return element_->document().in_quirks_mode(); }

  js::Member<Element> element_;
  std::string source_;
  css::DeclarationBlock block_;
};

}  // namespace

CSSStyleDeclaration& style(Element& element) { return element.supplement<InlineStyle>(); }

const css::DeclarationBlock* inline_declarations(Element& element) {
  return element.has_attribute("style"_atom) ? &element.supplement<InlineStyle>().block() : nullptr;
}

}  // namespace skiff::web
