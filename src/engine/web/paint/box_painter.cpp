#include "engine/web/paint/box_painter.h"

#include <numbers>

namespace skiff::web::paint {
namespace {

using css::Property;
using css::Value;

// A blur is drawn as this many shapes, one inside another.
constexpr int blur_steps = 8;

Property nth(Property first, size_t index) {
  return static_cast<Property>(std::to_underlying(first) + index);
}

const Value& layer_of(const css::ComputedStyle& style, Property property, size_t index) {
  return style[property].layers()[index % style[property].layers().size()];
}

bool is_color(const Value& value) {
  return value.kind == Value::Kind::Color || value.kind == Value::Kind::Function ||
         value.is("currentcolor"_atom);
}

// Clockwise from the top, in radians.
double gradient_angle(const Value& direction, const Rect& area) {
  if (direction.words().front().is(css::Unit::Deg))
    return direction.words().front().number * std::numbers::pi / 180;
  const auto toward = [&direction](Atom positive, Atom negative) {
    return direction.has_word(positive) ? 1.0 : (direction.has_word(negative) ? -1.0 : 0.0);
  };
  if (!direction.has_word("to"_atom)) return std::numbers::pi;
  return std::atan2(toward("right"_atom, "left"_atom) * area.height,
                    toward("top"_atom, "bottom"_atom) * area.width);
}

std::vector<GradientStop> gradient_stops(std::span<const Value> items, float length, const Color& current) {
  std::vector<GradientStop> stops;
  for (const Value& item : items) {
    if (!is_color(item.words().front())) continue;
    const Color color = resolve_color(item.words().front(), current);
    if (item.words().size() == 1) stops.push_back({NAN, color});
    for (const Value& place : item.words().subspan(1))
      stops.push_back({place.to_px(length).value_or(0) / length, color});
  }
  if (stops.empty()) return stops;
  if (std::isnan(stops.front().offset)) stops.front().offset = 0;
  if (std::isnan(stops.back().offset)) stops.back().offset = 1;
  for (size_t i = 1; i < stops.size(); ++i) {
    size_t placed = i;
    while (std::isnan(stops[placed].offset)) ++placed;
    stops[i].offset = stops[i - 1].offset + std::max(0.0, (stops[placed].offset - stops[i - 1].offset) /
                                                              static_cast<double>(placed - i + 1));
  }
  // `transparent` is black, which must not darken its neighbour.
  for (size_t i = 0; i < stops.size(); ++i) {
    const Color beside = stops[i == 0 ? std::min<size_t>(1, stops.size() - 1) : i - 1].color;
    if (stops[i].color.alpha == 0) stops[i].color = {beside.red, beside.green, beside.blue, 0};
  }
  return stops;
}

void draw_gradient(Canvas& canvas, const Value& gradient, const Rect& area, const Color& current) {
  const double angle = gradient_angle(gradient.items().front(), area);
  const auto length =
      static_cast<float>(std::abs(area.width * std::sin(angle)) + std::abs(area.height * std::cos(angle)));
  if (length <= 0) return;
  const Point half{static_cast<float>(std::sin(angle)) * length / 2,
                   static_cast<float>(-std::cos(angle)) * length / 2};
  canvas.paint_gradient(area.center() - half, area.center() + half,
                        gradient_stops(gradient.items(), length, current), /*repeats=*/false);
}

void draw_layer(Canvas& canvas, ImagePainter& images, Document& document, const css::ComputedStyle& style,
                size_t index, const Rect& area) {
  const Value& image = layer_of(style, Property::background_image, index);
  const ImageResource* resource = image_named_by(document, image);
  const std::optional<ImageHeader> header = resource ? resource->header() : std::nullopt;
  if (area.is_empty() || (!header && image.name != "linear-gradient"_atom)) return;
  const layout::Size natural = header ? layout::Size{header->size.width, header->size.height} : area.size();
  const Rect tile = fit_image(area, natural, layer_of(style, Property::background_size, index),
                              layer_of(style, Property::background_position, index));

  const Value& repeat = layer_of(style, Property::background_repeat, index);
  const bool repeats_x = !repeat.is("repeat-y"_atom) && !repeat.words().front().is("no-repeat"_atom);
  const bool repeats_y = !repeat.is("repeat-x"_atom) && !repeat.words().back().is("no-repeat"_atom);
  const Rect all = canvas.visible_area();
  const Canvas::Saved saved(canvas);
  canvas.add({{repeats_x ? all.x : tile.x, repeats_y ? all.y : tile.y, repeats_x ? all.width : tile.width,
               repeats_y ? all.height : tile.height}});
  canvas.clip();
  header ? images.draw(document, *resource, tile, repeats_x || repeats_y)
         : draw_gradient(canvas, image, tile, style.color());
}

// Light falls from the top left.
Color shaded(Color color, Atom line, size_t side) {
  const bool is_sunken = line == "inset"_atom || line == "groove"_atom;
  if ((!is_sunken && line != "outset"_atom && line != "ridge"_atom) || is_sunken != (side == 0 || side == 3))
    return color;
  return {color.red * 0.6F, color.green * 0.6F, color.blue * 0.6F, color.alpha};
}

}  // namespace

RoundedRect border_shape(const layout::Fragment& box) {
  RoundedRect shape{box.border_box()};
  auto& radii = shape.radii;
  for (size_t i = 0; i < radii.size(); ++i) {
    const std::span<const Value> radius = box.style()[nth(Property::border_top_left_radius, i)].words();
    radii[i] = {std::max(0.F, radius.front().to_px(box.size.width).value_or(0)),
                std::max(0.F, radius.back().to_px(box.size.height).value_or(0))};
  }
  // Corners that would overlap all shrink alike.
  float scale = 1;
  for (const auto [room, wanted] : {std::pair(box.size.width, radii[0].width + radii[1].width),
                                    std::pair(box.size.width, radii[2].width + radii[3].width),
                                    std::pair(box.size.height, radii[0].height + radii[3].height),
                                    std::pair(box.size.height, radii[1].height + radii[2].height)})
    if (wanted > room) scale = std::min(scale, room / wanted);
  for (layout::Size& radius : radii) radius = {radius.width * scale, radius.height * scale};
  return shape;
}

void draw_shadows(Canvas& canvas, const layout::Fragment& box, ShadowSide side) {
  const Value& shadows = box.style()[Property::box_shadow];
  if (shadows.is("none"_atom)) return;
  const bool is_inside = side == ShadowSide::Inside;
  const RoundedRect shape = border_shape(box).inset(is_inside ? box.border : layout::Edges());
  const Canvas::Saved saved(canvas);
  if (!is_inside) canvas.add({canvas.visible_area().united(shape.rect)});
  canvas.add(shape);
  canvas.clip(/*even_odd=*/true);
  for (size_t i = shadows.layers().size(); i-- > 0;) {
    const std::span<const Value> words = shadows.layers()[i].words();
    if (words.back().is("inset"_atom) != is_inside) continue;
    const auto px = [words](size_t index) { return static_cast<float>(words[index].number); };
    const int steps = px(3) > 0 ? blur_steps : 1;
    Color color = resolve_color(words[0], box.style().color());
    color.alpha = 1 - std::pow(1 - color.alpha, 1.F / static_cast<float>(steps));
    for (int step = 0; step < steps; ++step) {
      const float blurred =
          px(3) * (((static_cast<float>(step) + 0.5F) / static_cast<float>(steps)) - 0.5F) * 1.5F;
      const float shrunk = is_inside ? px(4) + blurred : -px(4) - blurred;
      RoundedRect layer = shape.inset({shrunk, shrunk, shrunk, shrunk});
      layer.rect = layer.rect.moved({px(1), px(2)});
      // An inner shadow is what lies around its shape.
      if (is_inside) canvas.add({shape.rect});
      if (!layer.rect.is_empty()) canvas.add(layer);
      canvas.fill(color, /*even_odd=*/true);
    }
  }
}

void draw_background(Canvas& canvas, ImagePainter& images, Document& document,
                     const css::ComputedStyle& style, const Rect& area) {
  if (const Color color = style.color(Property::background_color); color.alpha > 0)
    canvas.fill_rect(canvas.visible_area(), color);
  for (size_t i = style[Property::background_image].layers().size(); i-- > 0;)
    draw_layer(canvas, images, document, style, i, area);
}

void draw_border(Canvas& canvas, const layout::Fragment& box) {
  const layout::Edges& edges = box.border;
  const std::array widths{edges.top, edges.right, edges.bottom, edges.left};
  if (std::ranges::max(widths) <= 0) return;
  const RoundedRect outer = border_shape(box);
  const layout::Quad corners = Matrix().map(outer.rect);
  // Each side owns a wedge, which must reach past the curve of a rounded corner.
  const float reach = std::max(1.F, std::min(box.size.width / std::max(edges.horizontal(), 1.F),
                                             box.size.height / std::max(edges.vertical(), 1.F)));
  const layout::Quad tips = Matrix().map(
      outer.rect.inset({edges.top * reach, edges.right * reach, edges.bottom * reach, edges.left * reach}));
  for (size_t side = 0; side < widths.size(); ++side) {
    if (widths[side] <= 0) continue;
    const Canvas::Saved saved(canvas);
    canvas.move_to(corners[side]);
    for (const Point point : {corners[(side + 1) % 4], tips[(side + 1) % 4], tips[side]})
      canvas.line_to(point);
    canvas.clip();
    const Atom line = box.style().keyword(nth(Property::border_top_style, side));
    const Color color = shaded(box.style().color(nth(Property::border_top_color, side)), line, side);
    if (line == "dashed"_atom || line == "dotted"_atom) {
      canvas.add(outer.inset({edges.top / 2, edges.right / 2, edges.bottom / 2, edges.left / 2}));
      canvas.stroke(color,
                    {.width = widths[side], .dashes = {widths[side] * (line == "dashed"_atom ? 3.0 : 1.0)}});
    } else {
      canvas.add(outer);
      canvas.add(outer.inset(edges));
      canvas.fill(color, /*even_odd=*/true);
    }
  }
}

}  // namespace skiff::web::paint
