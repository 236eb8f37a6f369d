#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

class Navigable;
class Window;

// https://html.spec.whatwg.org/#the-iframe-element
class HTMLIFrameElement final : public HTMLElement {
  SKIFF_INTERFACE(HTMLIFrameElement);

 public:
  using HTMLElement::HTMLElement;

  Navigable* content_frame() const;
  Window* content_window() const;
  Document* content_document() const;
  std::string_view srcdoc() const { return attribute_or_empty("srcdoc"_atom); }
  void set_srcdoc(std::string markup) { set_attribute("srcdoc"_atom, std::move(markup)); }

  void post_connection() override;
  void removed(Node& old_parent) override;
  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void Trace(js::Visitor* visitor) const override;

 private:
  void load(bool is_first);

  js::Member<Navigable> content_;
};

}  // namespace skiff::web
