#pragma once

#include "engine/js/wrappable.h"
#include "engine/web/css/properties/declaration_block.h"

namespace skiff::web {

class CSSRule;
class Element;
class Window;

// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
class CSSStyleDeclaration : public js::Wrappable {
  SKIFF_INTERFACE(CSSStyleDeclaration);

 public:
  virtual std::string css_text() { return block().serialize(); }
  Result<void> set_css_text(std::string_view text);
  virtual uint32_t length() { return block().declarations().size(); }
  virtual std::string item(uint32_t index);
  virtual std::string get_property_value(std::string_view name) { return block().value_of(name); }
  std::string_view get_property_priority(std::string_view name) {
    return block().is_important(name) ? "important" : "";
  }
  Result<void> set_property(std::string_view name, std::string_view value, std::string_view priority = {});
  Result<std::string> remove_property(std::string_view name);
  virtual CSSRule* parent_rule() const { return nullptr; }

  // `style.fontSize` and `style["font-size"]`. A thousand accessors would slow every page's start.
  static std::vector<std::string> supported_names();
  std::optional<std::string> named_item(std::string_view name);
  Result<void> set_named_item(std::string_view name, std::string_view value);

 protected:
  virtual css::DeclarationBlock& block() = 0;
  virtual void did_change() = 0;
  virtual bool is_quirks() const { return false; }
  virtual Result<void> check_writable() const { return {}; }
};

CSSStyleDeclaration& style(Element& element);
// Null if it has no `style` attribute.
const css::DeclarationBlock* inline_declarations(Element& element);

CSSStyleDeclaration* get_computed_style(Window& window, Element& element,
                                        const std::optional<std::string>& pseudo);

}  // namespace skiff::web
