#pragma once

#include "engine/web/dom/html_collection.h"

namespace skiff::web {

// The controls of one name. https://html.spec.whatwg.org/#radionodelist
class RadioNodeList final : public LiveNodeList {
  SKIFF_INTERFACE(RadioNodeList);

 public:
  using LiveNodeList::LiveNodeList;

  std::string value() const;
  void set_value(std::string_view value) const;
};

// https://html.spec.whatwg.org/#htmlformcontrolscollection
class HTMLFormControlsCollection final : public HTMLCollection {
  SKIFF_INTERFACE(HTMLFormControlsCollection);

 public:
  using HTMLCollection::HTMLCollection;

  // An element, or a RadioNodeList if there are several.
  js::Wrappable* named_item(const std::string& name) const;
};

}  // namespace skiff::web
