#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web {

// An element's data-* attributes. https://html.spec.whatwg.org/#domstringmap
class DOMStringMap final : public js::Wrappable {
  SKIFF_INTERFACE(DOMStringMap);

 public:
  explicit DOMStringMap(Element& element) : element_(&element) {}

  std::vector<std::string> supported_names() const;
  const std::string* named_item(std::string_view name) const;
  Result<void> set_named_item(std::string_view name, std::string value) const;
  void delete_named_item(std::string_view name) const;

  js::Realm* home_realm() const override { return element_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<Element> element_;
};

inline DOMStringMap& dataset(Element& element) { return element.supplement<DOMStringMap>(); }

}  // namespace skiff::web
