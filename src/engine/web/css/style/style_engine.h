#pragma once

#include "engine/web/css/selectors/pseudo.h"
#include "engine/web/css/style/computed_style.h"
#include "engine/web/dom/element.h"

namespace skiff::web {
struct Device;
}

// Style is computed when someone asks, for what has changed since.
//
// It leaves marks for layout, which clears them. Dirty::Layout is on an element whose style moved geometry,
// or whose text or attributes changed. Dirty::Boxes is on a node whose children's boxes must be made again: a
// child came, went or changed its kind of box. Dirty::DescendantLayout is on every flat-tree ancestor of
// either.
namespace skiff::web::css {

// An element's render_data(), while it is in the flat tree and under no `display: none`.
struct ElementRendering final : js::Cell {
  StylePtr style;
  // Null unless they have content.
  StylePtr before;
  StylePtr after;
  // Layout's own.
  js::Member<js::Cell> box;

  void Trace(js::Visitor* visitor) const override { js::trace(visitor, box); }
};

inline ElementRendering* rendering_of(const Element& element) {
  return static_cast<ElementRendering*>(element.render_data());
}

// Does nothing for a document with no window.
void update_style(Document& document);
// For any connected element, rendered or not; it updates first. Null if it is outside the flat tree.
StylePtr computed_style_of(Element& element, PseudoElement pseudo = PseudoElement::None);

void mark_for_layout(Node& node, Dirty reason = Dirty::Layout);
// For a change that neither the tree nor a style shows, such as an image's arrival.
void relayout(Element& element);

struct ViewportSize {
  float width = 0;
  float height = 0;
  // For media queries; see html/device.h.
  std::shared_ptr<const Device> device;

  bool operator==(const ViewportSize&) const = default;
};
// A frame's is its element's content box: layout reports it, and until then the element's style stands in.
ViewportSize viewport_of(Document& document);
void set_frame_viewport(Document& document, ViewportSize size);

// Calls `listener` after the first change that follows each update: to the tree, an attribute, a state or a
// sheet. It must not run script. For what watches geometry, to ask for a rendering step.
void on_style_invalidated(Document& document, void (*listener)(Document&));

}  // namespace skiff::web::css
