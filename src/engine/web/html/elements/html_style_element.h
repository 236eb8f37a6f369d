#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

// https://html.spec.whatwg.org/#the-style-element
class HTMLStyleElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLStyleElement);

 public:
  explicit HTMLStyleElement(const ElementInit& init)
      : HTMLElement(init), is_being_parsed_(init.created_by == CreatedBy::DocumentParser) {}

  bool disabled();
  void set_disabled(bool disabled);

  void post_connection() override;
  void removed(Node& old_parent) override;
  void children_changed(const ChildrenChange& change) override;
  void finished_parsing_children() override;
  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;

 private:
  void update();

  bool is_being_parsed_;
};

}  // namespace skiff::web
