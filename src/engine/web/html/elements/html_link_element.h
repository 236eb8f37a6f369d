#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

class Fetch;

// A style sheet loads at once. Anything else is fetched only once a listener waits for `load` or `error`.
// https://html.spec.whatwg.org/#the-link-element
class HTMLLinkElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLLinkElement);

 public:
  explicit HTMLLinkElement(const ElementInit& init);

  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void post_connection() override { load_if_awaited(); }
  void removed(Node& old_parent) override;
  void listener_added(Atom type) override { load_if_awaited(); }
  void Trace(js::Visitor* visitor) const override;

 private:
  void load_if_awaited();
  void forget_load();

  // It stays after it has ended, so that the same link does not load twice.
  js::Member<Fetch> fetch_;
  bool is_explicitly_enabled_ = false;
  bool has_sheet_ = false;
  bool is_from_parser_;
};

}  // namespace skiff::web
