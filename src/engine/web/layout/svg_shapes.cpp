#include "engine/web/layout/svg_shapes.h"

#include <format>
#include <ranges>
#include "base/strings.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/layout/boxes/box.h"
#include "engine/web/layout/queries.h"
#include "engine/web/layout/svg_syntax.h"

namespace skiff::web::layout {
namespace {

// Each <use> can double the work.
constexpr int max_depth = 64;
constexpr int max_elements = 100000;

void include(std::optional<Rect>& bounds, const std::optional<Rect>& more) {
  if (more) bounds = bounds ? bounds->united(*more) : *more;
}

class PathBounds final : public PathSink {
 public:
  void move_to(Point point) override { at_ = point; }
  void line_to(Point point) override {
    include(bounds, Rect{at_.x, at_.y}.united({point.x, point.y}));
    at_ = point;
  }
  void curve_to(Point first, Point second, Point end) override {
    constexpr float steps = 16;
    const Point start = at_;
    for (int step = 1; step <= steps; ++step)
      line_to(point_on_curve({start, first, second, end}, step / steps));
  }
  void close_path() override {}

  std::optional<Rect> bounds;

 private:
  Point at_;
};

// A coordinate system, and what percentages in it are of.
struct Space {
  Matrix to_viewport;
  Size size;

  float length(const Element& element, Atom name, float fallback = 0) const {
    const std::string_view text = element.attribute_or_empty(name);
    const std::vector<float> numbers = parse_svg_numbers(text);
    if (numbers.empty()) return fallback;
    const bool is_vertical = name.view().contains('y') || name == "height"_atom;
    return text.ends_with('%') ? numbers[0] * (is_vertical ? size.height : size.width) / 100 : numbers[0];
  }

  Rect area_of(const Element& element, Size fallback = {}) const {
    return {length(element, "x"_atom), length(element, "y"_atom),
            length(element, "width"_atom, fallback.width), length(element, "height"_atom, fallback.height)};
  }

  Space inside(const Element& holder, const Rect& area) const {
    const std::vector<float> box = parse_svg_numbers(holder.attribute_or_empty("viewBox"_atom));
    if (box.size() != 4 || box[2] <= 0 || box[3] <= 0)
      return {to_viewport.translated(area.origin()), area.size()};
    Point scale{area.width / box[2], area.height / box[3]};
    if (holder.attribute_or_empty("preserveAspectRatio"_atom) != "none")
      scale.x = scale.y = std::min(scale.x, scale.y);
    const Matrix fitted = to_viewport * Matrix{scale.x, 0, 0, scale.y, area.center().x, area.center().y};
    return {fitted.translated({-box[0] - box[2] / 2, -box[1] - box[3] / 2}), {box[2], box[3]}};
  }

  Space of(const Element& element) const {
    const Space own{to_viewport * parse_svg_transform(element.attribute_or_empty("transform"_atom)), size};
    return element.local_name() == "svg"_atom ? own.inside(element, area_of(element, size)) : own;
  }
};

bool is_group(const Element& element) { return is_one_of(element.local_name(), {"g", "a", "svg", "switch"}); }

const ComputedStyle* drawn_style(const Element& element) {
  const css::ElementRendering* rendering = css::rendering_of(element);
  return rendering && rendering->style->display() != "none"_atom ? rendering->style.get() : nullptr;
}

std::optional<Rect> text_bounds(const Element& text, const Space& space) {
  const ComputedStyle* style = drawn_style(text);
  if (!style) return std::nullopt;
  const Font font(*style);
  const float width = font.width_of(strip_and_collapse_whitespace(text.descendant_text()));
  const Atom anchor = style->keyword(Property::text_anchor);
  const float shift = anchor == "start"_atom ? 0 : (anchor == "end"_atom ? width : width / 2);
  const Point at = space.area_of(text).origin();
  return Rect{at.x - shift, at.y - font.metrics().ascent, width, font.metrics().height()};
}

std::optional<Rect> shape_bounds(const Element& shape, const Space& space) {
  const std::string_view tag = shape.local_name();
  const auto length = [&](Atom name, float fallback = 0) { return space.length(shape, name, fallback); };
  if (is_one_of(tag, {"rect", "image", "foreignObject"})) return space.area_of(shape);
  if (is_one_of(tag, {"text", "tspan"})) return text_bounds(shape, space);
  if (tag == "circle" || tag == "ellipse") {
    const Size radii{length("rx"_atom, length("r"_atom)), length("ry"_atom, length("r"_atom))};
    return Rect{length("cx"_atom) - radii.width, length("cy"_atom) - radii.height, 2 * radii.width,
                2 * radii.height};
  }
  if (tag == "line")
    return Rect{length("x1"_atom), length("y1"_atom)}.united({length("x2"_atom), length("y2"_atom)});
  PathBounds path;
  if (tag == "path") add_svg_path(path, shape.attribute_or_empty("d"_atom));
  if (tag.starts_with("poly")) add_svg_path(path, concat('M', shape.attribute_or_empty("points"_atom)));
  return path.bounds;
}

class Measurer {
 public:
  std::optional<Rect> bounds(const Element& element, const Space& outer, int depth = 0) {
    if (depth > max_depth || ++visited_ > max_elements ||
        (css::rendering_of(element) && !drawn_style(element)))
      return std::nullopt;
    return content_bounds(element, outer.of(element), depth);
  }

  // `space` is the element's own.
  std::optional<Rect> content_bounds(const Element& element, const Space& space, int depth = 0) {
    if (is_group(element)) return children_bounds(element, space, depth);
    if (element.local_name() == "use"_atom) return used_bounds(element, space, depth);
    return shape_bounds(element, space).transform([&](const Rect& rect) {
      return space.to_viewport.map_bounds(rect);
    });
  }

  void find_hits(const Element& group, const Space& space, Point point, std::vector<Element*>& hits,
                 int depth = 0) {
    for (Element* child = last_element_child(group); child && depth < max_depth;
         child = previous_element_sibling(*child)) {
      const ComputedStyle* style = drawn_style(*child);
      if (style && is_group(*child))
        find_hits(*child, space.of(*child), point, hits, depth + 1);
      else if (style && takes_pointer(*child, *style) &&
               bounds(*child, space).value_or(Rect()).contains(point))
        hits.push_back(child);
    }
  }

 private:
  static bool takes_pointer(const Element& shape, const ComputedStyle& style) {
    const Atom events = style.keyword(Property::pointer_events);
    if (events == "all"_atom) return true;
    return events != "none"_atom && style[Property::visibility].is("visible"_atom) &&
           (!style[Property::fill].is("none"_atom) || shape.local_name() == "image"_atom);
  }

  std::optional<Rect> children_bounds(const Element& parent, const Space& space, int depth) {
    std::optional<Rect> all;
    for (const Element& child : child_elements_of(parent)) include(all, bounds(child, space, depth + 1));
    return all;
  }

  std::optional<Rect> used_bounds(const Element& use, const Space& space, int depth) {
    const std::string* href = use.has_attribute("href"_atom) ? use.attribute("href"_atom)
                                                             : use.attribute_ns(ns::xlink(), "href"_atom);
    const Element* used =
        href && href->starts_with('#') ? find_by_id(use, std::string_view(*href).substr(1)) : nullptr;
    if (!used) return std::nullopt;
    const Rect area = space.area_of(use, space.size);
    if (used->local_name() == "symbol"_atom) return children_bounds(*used, space.inside(*used, area), depth);
    return bounds(*used, {space.to_viewport.translated(area.origin()), space.size}, depth + 1);
  }

  int visited_ = 0;
};

// The space of a group's children.
Space space_inside(const Element& group, const Fragment& root) {
  if (&group == root.element())
    return Space{placement_of(root).to_viewport}.inside(group, root.content_box());
  return space_inside(*group.parent_element(), root).of(group);
}

struct Spaces {
  Space outer;
  Space own;
  // From the viewport of the nearest <svg> to the window's.
  Matrix viewport;
};

// Unlike the drawing, this reaches into <defs> and <text>, and needs no box.
Spaces spaces_of(Element& element) {
  std::vector<Element*> path{&element};
  while (path.back()->parent_element() && path.back()->parent_element()->ns() == ns::svg() &&
         path.back()->parent_element()->local_name() != "foreignObject"_atom)
    path.push_back(path.back()->parent_element());
  Spaces spaces;
  if (const auto fragments = fragments_of(*path.back()); !fragments.empty()) {
    const Fragment& root = *fragments.front();
    spaces.own = space_inside(*path.back(), root);
    spaces.outer.size = root.content_box().size();
    spaces.viewport = placement_of(root).to_viewport.translated(root.content_box().origin());
    path.pop_back();
  }
  std::optional<Matrix> next_viewport;
  for (const Element* step : path | std::views::reverse) {
    if (next_viewport) spaces.viewport = *std::exchange(next_viewport, std::nullopt);
    if (step->local_name() == "svg"_atom) next_viewport = spaces.own.to_viewport;
    spaces.outer = std::exchange(spaces.own, spaces.own.of(*step));
  }
  return spaces;
}

std::string ellipse_outline(const Rect& box) {
  const Point center = box.center();
  const std::string arc = std::format("A{} {} 0 0 1", box.width / 2, box.height / 2);
  return std::format("M{1} {3}{0} {2} {3}{0} {1} {3}", arc, box.right(), box.x, center.y);
}

std::string rect_outline(const Rect& box, Size radii) {
  const float rx = std::min(radii.width, box.width / 2);
  const float ry = std::min(radii.height, box.height / 2);
  const auto corner = [=](float x, float y) { return std::format("a{} {} 0 0 1 {} {}", rx, ry, x, y); };
  return std::format("M{} {}H{}{}V{}{}H{}{}V{}{}", box.x + rx, box.y, box.right() - rx, corner(rx, ry),
                     box.bottom() - ry, corner(-rx, ry), box.x + rx, corner(-rx, -ry), box.y + ry,
                     corner(rx, -ry));
}

}  // namespace

Rect svg_own_bounds(Element& element) {
  const Size size = spaces_of(element).own.size;
  if (!element.is_connected()) return {};
  return Measurer().content_bounds(element, {{}, size}).value_or(Rect());
}

SvgMatrices svg_matrices(Element& element) {
  const Spaces spaces = spaces_of(element);
  return {spaces.viewport.inverse().value_or(Matrix()) * spaces.own.to_viewport, spaces.own.to_viewport};
}

Size svg_percentage_basis(Element& element) { return spaces_of(element).outer.size; }

float svg_text_width(Element& element, std::string_view text) {
  update_layout(element.document());
  const ComputedStyle* style = drawn_style(element);
  return style ? Font(*style).width_of(text) : 0;
}

std::string svg_outline(Element& shape) {
  const std::string_view tag = shape.local_name();
  if (tag == "path") return std::string(shape.attribute_or_empty("d"_atom));
  if (tag.starts_with("poly"))
    return concat('M', shape.attribute_or_empty("points"_atom), tag == "polygon" ? "Z" : "");
  const Space space = spaces_of(shape).own;
  const auto length = [&](Atom name, float fallback = 0) { return space.length(shape, name, fallback); };
  if (tag == "line")
    return std::format("M{} {} {} {}", length("x1"_atom), length("y1"_atom), length("x2"_atom),
                       length("y2"_atom));
  const Rect box = shape_bounds(shape, space).value_or(Rect());
  if (tag != "rect") return ellipse_outline(box);
  return rect_outline(box, {length("rx"_atom, length("ry"_atom)), length("ry"_atom, length("rx"_atom))});
}

Element* svg_root_of(const Node& node) {
  if (!node.is_element() || node.is_html_element()) return nullptr;
  Element* root = nullptr;
  int depth = 0;
  for (Element* above = node.parent_element(); above && !above->is_html_element();
       above = above->parent_element()) {
    if (!is_group(*above) || ++depth > max_depth) return nullptr;
    if (above->local_name() == "svg"_atom) root = above;
  }
  return root;
}

std::optional<Rect> svg_client_rect(const Element& element, const Fragment& root) {
  if (!drawn_style(element)) return std::nullopt;
  return Measurer().bounds(element, space_inside(*element.parent_element(), root));
}

std::vector<Element*> svg_shapes_at(const Fragment& root, Point point) {
  std::vector<Element*> hits;
  Measurer().find_hits(*root.element(), space_inside(*root.element(), root), point, hits);
  return hits;
}

}  // namespace skiff::web::layout
