#pragma once

#include "engine/web/dom/html_collection.h"

namespace skiff::web {

// A document's supplement. https://html.spec.whatwg.org/#htmlallcollection
class HTMLAllCollection final : public js::Wrappable {
  SKIFF_INTERFACE(HTMLAllCollection);

 public:
  explicit HTMLAllCollection(Node& document) : every_(&get_elements_by_tag_name(document, "*")) {}

  uint32_t length() const { return every_->length(); }
  Element* item(uint32_t index) const { return every_->item(index); }
  js::Wrappable* item(const std::optional<std::string>& name_or_index) const;
  js::Wrappable* named_item(const std::string& name) const;
  std::vector<std::string> supported_names() const;

  js::Realm* home_realm() const override { return every_->home_realm(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<HTMLCollection> every_;
};

inline HTMLAllCollection& all(Node& document) { return document.supplement<HTMLAllCollection>(); }

}  // namespace skiff::web
