#pragma once

#include "engine/web/html/elements/html_element.h"

namespace skiff::web {

class Navigable;
class Window;

// What <iframe> and <frame> share.
class FrameContainer : public HTMLElement {
 public:
  using HTMLElement::HTMLElement;

  Navigable* content_frame() const;
  Window* content_window() const;
  Document* content_document() const;

  void post_connection() override;
  void removed(Node& old_parent) override;
  void attribute_changed(Atom name, const std::string* old_value, const std::string* value) override;
  void Trace(js::Visitor* visitor) const override;

 private:
  const std::string* inline_markup() const;
  void load(bool is_first);

  js::Member<Navigable> content_;
};

// https://html.spec.whatwg.org/#the-iframe-element
class HTMLIFrameElement final : public FrameContainer {
  SKIFF_INTERFACE(HTMLIFrameElement);

 public:
  using FrameContainer::FrameContainer;

  std::string_view srcdoc() const { return attribute_or_empty("srcdoc"_atom); }
  void set_srcdoc(std::string markup) { set_attribute("srcdoc"_atom, std::move(markup)); }
};

// https://html.spec.whatwg.org/#frame
class HTMLFrameElement final : public FrameContainer {
  SKIFF_INTERFACE(HTMLFrameElement);

 public:
  using FrameContainer::FrameContainer;
};

inline const FrameContainer* as_frame_container(const Node* node) {
  const bool is_container = node && (node->is_html("iframe"_atom) || node->is_html("frame"_atom));
  return is_container ? static_cast<const FrameContainer*>(node) : nullptr;
}

}  // namespace skiff::web
