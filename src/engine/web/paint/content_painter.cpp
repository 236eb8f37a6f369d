#include "engine/web/paint/content_painter.h"

#include "engine/web/css/style/computed_style.h"
#include "engine/web/html/elements/microsyntaxes.h"
#include "engine/web/html/forms/html_input_element.h"

namespace skiff::web::paint {
namespace {

using css::Property;

constexpr Color white{1, 1, 1};
constexpr Color gray{0.46F, 0.46F, 0.46F};
constexpr Color light_gray{0.9F, 0.9F, 0.9F};
constexpr Color accent{0, 0.46F, 1};

RoundedRect rounded(const Rect& rect, float radius) {
  const layout::Size corner{radius, radius};
  return {rect, {corner, corner, corner, corner}};
}

// A line is drawn across all the text in the box that asks for it, but not into floats or inline blocks.
void draw_lines(Canvas& canvas, const layout::Fragment& text, float baseline) {
  const float size = text.style().font_size();
  for (const layout::Fragment* box = text.parent; box && box->kind != layout::Fragment::Kind::Viewport;
       box = box->parent) {
    const css::ComputedStyle& style = box->style();
    for (const auto [line, rise] : {std::pair("underline"_atom, -0.08F), std::pair("line-through"_atom, 0.3F),
                                    std::pair("overline"_atom, 0.9F)})
      if (style[Property::text_decoration_line].has_word(line))
        canvas.fill_rect(
            {0, std::round(baseline - (rise * size)), text.size.width, std::max(1.F, std::floor(size / 14))},
            style.color(Property::text_decoration_color));
    if (style.is_out_of_flow() || !style[Property::float_].is("none"_atom) ||
        style.display().view().starts_with("inline-"))
      break;
  }
}

void draw_tick_box(Canvas& canvas, const Rect& box, bool is_radio, bool is_checked) {
  canvas.add(rounded(box.inset({0.5, 0.5, 0.5, 0.5}), is_radio ? (box.width - 1) / 2 : 2));
  canvas.fill(is_checked && !is_radio ? accent : white, /*even_odd=*/false, /*keeps_path=*/true);
  canvas.stroke(is_checked ? accent : gray, {});
  if (!is_checked) return;
  const auto at = [&box](float x, float y) { return box.origin() + Point{box.width * x, box.height * y}; };
  if (is_radio) {
    canvas.add(
        rounded(Rect::between(at(0.2, 0).x, at(0, 0.2).y, at(0.8, 0).x, at(0, 0.8).y), box.width * 0.3F));
    return canvas.fill(accent);
  }
  canvas.move_to(at(0.2, 0.5));
  canvas.line_to(at(0.4, 0.7));
  canvas.line_to(at(0.8, 0.25));
  canvas.stroke(white, {.width = box.width / 6});
}

void draw_gauge(Canvas& canvas, const Rect& box, const Element& control, double value, double default_max) {
  const double min = parse_html_number(control.attribute_or_empty("min"_atom)).value_or(0);
  const double max = parse_html_number(control.attribute_or_empty("max"_atom)).value_or(default_max);
  const auto share = static_cast<float>(max > min ? std::clamp((value - min) / (max - min), 0.0, 1.0) : 0);
  Rect bar{box.x, box.center().y - 4, box.width, 8};
  canvas.add(rounded(bar, 4));
  canvas.fill(light_gray);
  bar.width *= share;
  canvas.add(rounded(bar, std::min(4.F, bar.width / 2)));
  if (control.is_html("input"_atom))
    canvas.add(rounded({box.x + ((box.width - 16) * share), box.center().y - 8, 16, 16}, 8));
  canvas.fill(accent);
}

}  // namespace

void draw_text(Canvas& canvas, const layout::Fragment& text) {
  const float baseline = text.baseline.value_or(0);
  // Text that a background was to show through would vanish, since backgrounds are not clipped to text.
  const Color fill = text.style().color(Property::webkit_text_fill_color);
  canvas.draw_glyphs(text.glyphs(), {0, baseline}, text.font().size(),
                     fill.alpha > 0 ? fill : text.style().color());
  draw_lines(canvas, text, baseline);
}

void draw_control(Canvas& canvas, const layout::Fragment& box, Element& control) {
  if (control.is_html("progress"_atom) || control.is_html("meter"_atom))
    return draw_gauge(canvas, box.content_box(), control,
                      parse_html_number(control.attribute_or_empty("value"_atom)).value_or(0), 1);
  const auto* input = js::downcast<HTMLInputElement>(&control);
  if (!input || box.style()[Property::appearance].is("none"_atom)) return;
  if (is_checkable(input->input_type()))
    draw_tick_box(canvas, box.content_box(), input->input_type() == InputType::Radio, input->checked());
  if (input->input_type() == InputType::Range)
    draw_gauge(canvas, box.content_box(), control, input->value_as_number(), 100);
}

}  // namespace skiff::web::paint
