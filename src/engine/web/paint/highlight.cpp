#include "engine/web/paint/highlight.h"

#include "engine/web/layout/box_model.h"

namespace skiff::web::paint {
namespace {

void add_quad(Canvas& canvas, const layout::Quad& quad) {
  canvas.move_to(quad.back());
  for (const Point corner : quad) canvas.line_to(corner);
  canvas.close_path();
}

void fill_between(Canvas& canvas, const layout::Quad& outer, const layout::Quad& inner, const Color& color) {
  add_quad(canvas, outer);
  add_quad(canvas, inner);
  canvas.fill(color, /*even_odd=*/true);
}

void draw(Canvas& canvas, const Highlight& highlight) {
  if (highlight.rect) {
    canvas.fill_rect(*highlight.rect, highlight.content);
    canvas.add({*highlight.rect});
    canvas.stroke(highlight.border, {});
  }
  for (Node* node : highlight.nodes) {
    const std::optional<layout::BoxModel> model = layout::box_model_of(*node);
    if (!model) continue;
    fill_between(canvas, model->content, {}, highlight.content);
    fill_between(canvas, model->padding, model->content, highlight.padding);
    fill_between(canvas, model->border, model->padding, highlight.border);
    fill_between(canvas, model->margin, model->border, highlight.margin);
  }
}

}  // namespace

void draw_highlights(Canvas& canvas, const Document& top) {
  if (const auto* highlights = top.find_supplement<Highlights>())
    for (const Highlight* highlight : highlights->all) draw(canvas, *highlight);
}

}  // namespace skiff::web::paint
