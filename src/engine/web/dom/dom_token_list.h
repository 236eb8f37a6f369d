#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// A view of an attribute as a set of tokens. https://dom.spec.whatwg.org/#interface-domtokenlist
class DOMTokenList final : public js::Wrappable {
  SKIFF_INTERFACE(DOMTokenList);

 public:
  DOMTokenList(Element& element, Atom attribute) : element_(&element), attribute_(attribute) {}
  static DOMTokenList& of(Element& element, Atom attribute);

  uint32_t length() const { return tokens().size(); }
  std::optional<std::string_view> item(uint32_t index) const;
  bool contains(std::string_view token) const;
  Result<void> add(const std::vector<std::string>& added);
  Result<void> remove(const std::vector<std::string>& removed);
  Result<bool> toggle(const std::string& token, std::optional<bool> force);
  Result<bool> replace(const std::string& token, const std::string& replacement);
  Result<bool> supports(std::string_view token) const;
  std::string_view value() const { return element_->attribute_or_empty(attribute_); }
  void set_value(std::string value) { element_->set_attribute(attribute_, std::move(value)); }
  std::string_view to_string() const { return value(); }

  js::Realm* home_realm() const override { return element_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  std::vector<std::string_view> tokens() const;
  void store(const std::vector<std::string_view>& tokens);

  js::Member<Element> element_;
  Atom attribute_;
};

}  // namespace skiff::web
