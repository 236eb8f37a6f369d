#include "engine/web/paint/svg_painter.h"

#include "base/strings.h"
#include "engine/web/css/style/presentational_hints.h"
#include "engine/web/css/style/style_engine.h"
#include "engine/web/css/style/value_computation.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/layout/svg_syntax.h"

namespace skiff::web::paint {
namespace {

using css::ComputedStyle;
using css::Property;
using layout::parse_svg_numbers;
using layout::parse_svg_transform;

constexpr int max_depth = 64;
// Each <use> can double the work.
constexpr int max_elements = 100000;

// For an element that the style engine has not seen where it is drawn: in an image, or through <use>.
ComputedStyle style_from_attributes(const Element& element, const ComputedStyle& parent) {
  ComputedStyle style = ComputedStyle::inheriting_from(parent);
  const css::DeclarationBlock own =
      css::DeclarationBlock::parse(element.attribute_or_empty("style"_atom), /*is_quirks=*/true);
  for (const css::DeclarationBlock* block : {css::presentational_hints(element), &own}) {
    if (!block) continue;
    for (const auto& [property, important, name, value] : block->declarations())
      if (std::to_underlying(property) < css::physical_count && !value.is_css_wide() &&
          value.kind != css::Value::Kind::Unparsed)
        style.set(property, css::compute_value(property, value, {.parent = &parent}));
  }
  return style;
}

Color paint_of(const ComputedStyle& style, Property property, Property opacity) {
  const css::Value& paint = style[property].words().back();
  if (paint.is("none"_atom) || paint.kind == css::Value::Kind::Url) return {.alpha = 0};
  Color color = resolve_color(paint, style.color());
  color.alpha *= style.number(opacity);
  return color;
}

class SvgPainter {
 public:
  explicit SvgPainter(Canvas& canvas) : canvas_(canvas) {}

  void draw_viewport(Element& holder, const ComputedStyle& style, const Rect& viewport, bool is_copy,
                     int depth) {
    const std::vector<float> box = parse_svg_numbers(holder.attribute_or_empty("viewBox"_atom));
    Matrix to_viewport = Matrix::translation(viewport.origin());
    const layout::Size outer = std::exchange(size_, viewport.size());
    if (box.size() == 4 && box[2] > 0 && box[3] > 0) {
      size_ = {box[2], box[3]};
      const bool stretches = holder.attribute_or_empty("preserveAspectRatio"_atom) == "none";
      const float fitting = std::min(viewport.width / box[2], viewport.height / box[3]);
      const Point scale =
          stretches ? Point{viewport.width / box[2], viewport.height / box[3]} : Point{fitting, fitting};
      to_viewport = Matrix{scale.x, 0, 0, scale.y, viewport.center().x, viewport.center().y} *
                    Matrix::translation({-box[0] - (box[2] / 2), -box[1] - (box[3] / 2)});
    }
    const Canvas::Saved saved(canvas_);
    if (canvas_.transform(to_viewport)) draw_children(holder, style, is_copy, depth);
    size_ = outer;
  }

 private:
  float length(const Element& element, Atom name, float fallback = 0) const {
    const std::string_view text = element.attribute_or_empty(name);
    const std::vector<float> numbers = parse_svg_numbers(text);
    if (numbers.empty()) return fallback;
    const bool is_vertical = name.view().contains('y') || name == "height"_atom;
    return text.ends_with('%') ? numbers[0] * (is_vertical ? size_.height : size_.width) / 100 : numbers[0];
  }

  Rect area_of(const Element& element) const {
    return {length(element, "x"_atom), length(element, "y"_atom), length(element, "width"_atom, size_.width),
            length(element, "height"_atom, size_.height)};
  }

  void add_shape(const Element& shape) {
    const std::string_view tag = shape.local_name();
    const float radius = length(shape, "r"_atom);
    layout::Size radii{length(shape, "rx"_atom, length(shape, "ry"_atom, radius)),
                       length(shape, "ry"_atom, length(shape, "rx"_atom, radius))};
    if (tag == "path") {
      add_svg_path(canvas_, shape.attribute_or_empty("d"_atom));
    } else if (tag == "line") {
      canvas_.move_to({length(shape, "x1"_atom), length(shape, "y1"_atom)});
      canvas_.line_to({length(shape, "x2"_atom), length(shape, "y2"_atom)});
    } else if (tag == "polyline" || tag == "polygon") {
      add_svg_path(canvas_,
                   concat('M', shape.attribute_or_empty("points"_atom), tag == "polygon" ? "z" : ""));
    } else if (tag == "rect" || tag == "circle" || tag == "ellipse") {
      const Rect box = tag == "rect"
                           ? area_of(shape)
                           : Rect{length(shape, "cx"_atom) - radii.width,
                                  length(shape, "cy"_atom) - radii.height, 2 * radii.width, 2 * radii.height};
      radii = {std::min(radii.width, box.width / 2), std::min(radii.height, box.height / 2)};
      canvas_.add({box, {radii, radii, radii, radii}});
    }
  }

  void draw_use(Element& use, const ComputedStyle& style, int depth) {
    const std::string* href = use.has_attribute("href"_atom) ? use.attribute("href"_atom)
                                                             : use.attribute_ns(ns::xlink(), "href"_atom);
    Element* used =
        href && href->starts_with('#') ? find_by_id(use, std::string_view(*href).substr(1)) : nullptr;
    if (!used) return;
    if (used->local_name() == "symbol"_atom)
      draw_viewport(*used, style_from_attributes(*used, style), area_of(use), /*is_copy=*/true, depth);
    else if (canvas_.transform(Matrix::translation(area_of(use).origin())))
      draw(*used, style, /*is_copy=*/true, depth + 1);
  }

  void draw_children(Element& parent, const ComputedStyle& style, bool is_copy, int depth) {
    for (Element& child : child_elements_of(parent)) draw(child, style, is_copy, depth + 1);
  }

  void draw(Element& element, const ComputedStyle& parent, bool is_copy, int depth) {
    if (depth > max_depth || ++drawn_ > max_elements) return;
    const css::ElementRendering* rendering = is_copy ? nullptr : css::rendering_of(element);
    const ComputedStyle style = rendering ? *rendering->style : style_from_attributes(element, parent);
    const Canvas::Saved saved(canvas_);
    if (style.display() == "none"_atom ||
        !canvas_.transform(parse_svg_transform(element.attribute_or_empty("transform"_atom))))
      return;
    const float opacity = style.number(Property::opacity);
    if (opacity < 1) canvas_.begin_group();
    if (element.local_name() == "svg"_atom) {
      draw_viewport(element, style, area_of(element), is_copy, depth);
    } else if (element.local_name() == "use"_atom) {
      draw_use(element, style, depth);
    } else if (is_one_of(element.local_name(), {"g", "a", "switch"})) {
      draw_children(element, style, is_copy, depth);
    } else if (style[Property::visibility].is("visible"_atom)) {
      add_shape(element);
      canvas_.fill(paint_of(style, Property::fill, Property::fill_opacity),
                   style[Property::fill_rule].is("evenodd"_atom), /*keeps_path=*/true);
      canvas_.stroke(paint_of(style, Property::stroke, Property::stroke_opacity),
                     {style.number(Property::stroke_width), style[Property::stroke_linecap].is("round"_atom),
                      style[Property::stroke_linejoin].is("round"_atom)});
    }
    if (opacity < 1) canvas_.end_group(opacity);
  }

  Canvas& canvas_;
  // What percentages are of.
  layout::Size size_;
  int drawn_ = 0;
};

}  // namespace

void draw_svg(Canvas& canvas, Element& svg, const Rect& viewport) {
  const css::ElementRendering* rendering = css::rendering_of(svg);
  SvgPainter(canvas).draw_viewport(
      svg, rendering ? *rendering->style : style_from_attributes(svg, ComputedStyle::initial()), viewport,
      /*is_copy=*/false, 0);
}

}  // namespace skiff::web::paint
