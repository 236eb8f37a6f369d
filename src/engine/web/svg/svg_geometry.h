#pragma once

#include "engine/js/script_library.h"
#include "engine/web/dom/element.h"

// Measuring SVG, and the views of its geometric attributes, which svg.js has.
// https://svgwg.org/svg2-draft/types.html#InterfaceSVGGraphicsElement
namespace skiff::web {

class DOMPoint;
class DOMRect;
struct DOMMatrix2DInit;
struct SVGBoundingBoxOptions;

DOMRect* bounding_box(Element& element, const SVGBoundingBoxOptions& options);
Result<js::Local> viewport_matrix(Element& element);
Result<js::Local> screen_matrix(Element& element);
double get_total_length(Element& shape);
Result<DOMPoint*> get_point_at_length(Element& shape, double distance);
uint32_t get_number_of_chars(Element& text);
double get_computed_text_length(Element& text);
Result<double> get_sub_string_length(Element& text, uint32_t start, uint32_t count);

Element* descendant_by_id(Element& svg, std::string_view id);
DOMPoint* create_svg_point(Element& svg);
DOMRect* create_svg_rect(Element& svg);
Result<js::Local> create_svg_matrix(Element& svg);
Result<js::Local> create_svg_length(Element& svg);
Result<js::Local> create_svg_transform(Element& svg);
Result<js::Local> create_svg_transform_from_matrix(Element& svg, const DOMMatrix2DInit& matrix);

Result<js::Local> attribute_view(Element& element, std::string_view name);
#define SKIFF_SVG_VIEW(name) \
  inline Result<js::Local> view_of_##name(Element& element) { return attribute_view(element, #name); }
// NOLINTBEGIN(readability-identifier-naming): the names are the attributes'
SKIFF_SVG_VIEW(x)
SKIFF_SVG_VIEW(y)
SKIFF_SVG_VIEW(width)
SKIFF_SVG_VIEW(height)
SKIFF_SVG_VIEW(cx)
SKIFF_SVG_VIEW(cy)
SKIFF_SVG_VIEW(r)
SKIFF_SVG_VIEW(rx)
SKIFF_SVG_VIEW(ry)
SKIFF_SVG_VIEW(x1)
SKIFF_SVG_VIEW(y1)
SKIFF_SVG_VIEW(x2)
SKIFF_SVG_VIEW(y2)
SKIFF_SVG_VIEW(transform)
SKIFF_SVG_VIEW(viewBox)
// NOLINTEND(readability-identifier-naming)
#undef SKIFF_SVG_VIEW

v8::Local<v8::Object> svg_natives();

}  // namespace skiff::web
