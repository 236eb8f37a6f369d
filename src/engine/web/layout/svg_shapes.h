#pragma once

#include "engine/web/layout/fragment.h"

// The elements inside an <svg> have no boxes. They are measured when asked for, as rectangles: without
// strokes, and with text on one line. https://svgwg.org/svg2-draft/coords.html#BoundingBoxes
namespace skiff::web::layout {

// The outermost <svg> around an element, if the element is part of its drawing.
Element* svg_root_of(const Node& node);
// In the viewport; nothing for an element that draws nothing. `root` is the fragment of that <svg>.
std::optional<Rect> svg_client_rect(const Element& element, const Fragment& root);
// The shapes whose rectangles hold a point of the viewport, topmost first.
std::vector<Element*> svg_shapes_at(const Fragment& root, Point point);

// For SVG's own API. These bring layout up to date where they need it.
struct SvgMatrices {
  Matrix to_svg_viewport;
  Matrix to_window;
};
SvgMatrices svg_matrices(Element& element);
// In its own coordinates.
Rect svg_own_bounds(Element& element);
Size svg_percentage_basis(Element& element);
float svg_text_width(Element& element, std::string_view text);
// As path data.
std::string svg_outline(Element& shape);

}  // namespace skiff::web::layout
