#include "engine/web/svg/svg_geometry.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/from_js.h"
#include "engine/js/promise.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/geometry/dom_point.h"
#include "engine/web/geometry/dom_rect.h"
#include "engine/web/layout/svg_shapes.h"
#include "engine/web/layout/svg_syntax.h"
#include "idl/dom_matrix2_d_init.h"
#include "idl/svg_bounding_box_options.h"

namespace skiff::web {
namespace {

using layout::Point;

constexpr std::string_view script = "svg.js";

Result<js::Local> to_dom_matrix(const layout::Matrix& m) {
  return js::call_script_export(script, "flatMatrix", std::array{m.a, m.b, m.c, m.d, m.e, m.f});
}

// Follows an outline, and notes where it is after a given distance.
class PathWalker final : public layout::PathSink {
 public:
  PathWalker(Element& shape, double goal) : goal_(goal) {
    layout::add_svg_path(*this, layout::svg_outline(shape));
  }

  void move_to(Point point) override {
    at_ = start_ = point;
    if (!reached) reached = point;
  }
  void line_to(Point point) override {
    const double step = std::hypot(point.x - at_.x, point.y - at_.y);
    if (length < goal_ && step > 0) {
      const auto share = static_cast<float>(std::min(1.0, (goal_ - length) / step));
      reached = at_ + Point{(point.x - at_.x) * share, (point.y - at_.y) * share};
    }
    length += step;
    at_ = point;
  }
  void curve_to(Point first, Point second, Point end) override {
    constexpr int steps = 128;
    const Point from = at_;
    for (int step = 1; step <= steps; ++step)
      line_to(layout::point_on_curve({from, first, second, end}, static_cast<float>(step) / steps));
  }
  void close_path() override { line_to(start_); }

  double length = 0;
  std::optional<Point> reached;

 private:
  double goal_;
  Point start_;
  Point at_;
};

std::u16string shown_text(Element& text) {
  return to_utf16(strip_and_collapse_whitespace(text.descendant_text()));
}

// viewportSize(element): what its percentages are of.
Result<js::Local> viewport_size_of(const v8::FunctionCallbackInfo<v8::Value>& call) {
  auto* element = js::unwrap_as<Element>(call[0]);
  const layout::Size size = element ? layout::svg_percentage_basis(*element) : layout::Size();
  return js::to_js(std::array{size.width, size.height});
}

}  // namespace

DOMRect* bounding_box(Element& element, const SVGBoundingBoxOptions&) {
  return js::make<DOMRect>(layout::svg_own_bounds(element));
}

Result<js::Local> viewport_matrix(Element& element) {
  return to_dom_matrix(layout::svg_matrices(element).to_svg_viewport);
}

Result<js::Local> screen_matrix(Element& element) {
  return to_dom_matrix(layout::svg_matrices(element).to_window);
}

double get_total_length(Element& shape) { return PathWalker(shape, 0).length; }

Result<DOMPoint*> get_point_at_length(Element& shape, double distance) {
  const std::optional<Point> point = PathWalker(shape, distance).reached;
  if (!point) return fail(DomError::InvalidState, "The element's path is empty.");
  return DOMPoint::create(point->x, point->y, 0, 1);
}

uint32_t get_number_of_chars(Element& text) { return text.is_connected() ? shown_text(text).size() : 0; }

double get_computed_text_length(Element& text) {
  return layout::svg_text_width(text, from_utf16(shown_text(text)));
}

Result<double> get_sub_string_length(Element& text, uint32_t start, uint32_t count) {
  if (start >= get_number_of_chars(text))
    return fail(DomError::IndexSize, concat("The text has no character ", start, '.'));
  return layout::svg_text_width(text, from_utf16(shown_text(text).substr(start, count)));
}

Element* descendant_by_id(Element& svg, std::string_view id) {
  for (Element& element : descendant_elements_of(svg))
    if (!id.empty() && element.attribute_or_empty("id"_atom) == id) return &element;
  return nullptr;
}

DOMPoint* create_svg_point(Element&) { return DOMPoint::create(0, 0, 0, 1); }
DOMRect* create_svg_rect(Element&) { return DOMRect::create(0, 0, 0, 0); }
Result<js::Local> create_svg_matrix(Element&) { return to_dom_matrix({}); }
Result<js::Local> create_svg_length(Element&) { return js::call_script_export(script, "createLength"); }
Result<js::Local> create_svg_transform(Element&) { return js::call_script_export(script, "createTransform"); }

Result<js::Local> create_svg_transform_from_matrix(Element&, const DOMMatrix2DInit& matrix) {
  return js::call_script_export(script, "createTransform", matrix);
}

Result<js::Local> attribute_view(Element& element, std::string_view name) {
  return js::call_script_export(script, "viewOf", element, name);
}

v8::Local<v8::Object> svg_natives() {
  const v8::Local<v8::Object> object = v8::Object::New(js::isolate());
  js::define_property(object, "viewportSize", js::make_function(viewport_size_of));
  return object;
}

}  // namespace skiff::web
