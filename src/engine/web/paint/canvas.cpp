#include "engine/web/paint/canvas.h"

#include <cairo/cairo-ft.h>

#include "engine/web/paint/libraries.h"

namespace skiff::web::paint {
namespace {

// How far along its tangents a Bézier curve's handles lie, to draw a quarter of an ellipse.
constexpr float handle = 0.5523F;
constexpr double synthetic_slant = 0.25;

// Null if the file cannot be read. Faces last as long as the process.
cairo_font_face_t* face_of(const layout::FontFile& file, bool is_emboldened) {
  static FT_Library freetype = nullptr;
  static std::map<std::pair<const layout::FontFile*, bool>, cairo_font_face_t*> faces;
  const auto [entry, is_new] = faces.try_emplace({&file, is_emboldened});
  FT_Face face = nullptr;
  if (!is_new || (!freetype && LAZY(FT_Init_FreeType)(&freetype) != 0) ||
      (file.bytes.empty()
           ? LAZY(FT_New_Face)(freetype, file.path.c_str(), file.index, &face)
           : LAZY(FT_New_Memory_Face)(freetype, reinterpret_cast<const FT_Byte*>(file.bytes.data()),
                                      std::ssize(file.bytes), 0, &face)) != 0)
    return entry->second;
  entry->second = LAZY(cairo_ft_font_face_create_for_ft_face)(face, FT_LOAD_TARGET_LIGHT);
  if (is_emboldened) LAZY(cairo_ft_font_face_set_synthesize)(entry->second, CAIRO_FT_SYNTHESIZE_BOLD);
  return entry->second;
}

}  // namespace

RoundedRect RoundedRect::inset(const layout::Edges& by) const {
  RoundedRect inner{rect.inset(by)};
  for (size_t i = 0; i < radii.size(); ++i) {
    if (radii[i].width <= 0) continue;
    inner.radii[i] = {std::max(0.F, radii[i].width - (i == 0 || i == 3 ? by.left : by.right)),
                      std::max(0.F, radii[i].height - (i < 2 ? by.top : by.bottom))};
  }
  return inner;
}

Canvas::Canvas(const Surface& surface) : context_(LAZY(cairo_create)(surface.get())) {}
Canvas::~Canvas() { LAZY(cairo_destroy)(context_); }

Canvas::Saved::Saved(Canvas& canvas) : canvas_(canvas) { LAZY(cairo_save)(canvas_.context_); }
Canvas::Saved::~Saved() { LAZY(cairo_restore)(canvas_.context_); }

bool Canvas::transform(const Matrix& matrix) {
  // A context that has seen such a matrix draws nothing ever again.
  const double determinant = (double{matrix.a} * matrix.d) - (double{matrix.b} * matrix.c);
  if (!std::isfinite(determinant + matrix.e + matrix.f) || std::abs(determinant) < 1e-9) return false;
  const cairo_matrix_t converted{matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f};
  LAZY(cairo_transform)(context_, &converted);
  return true;
}

Rect Canvas::visible_area() const {
  std::array<double, 4> edges{};
  auto& [left, top, right, bottom] = edges;
  LAZY(cairo_clip_extents)(context_, &left, &top, &right, &bottom);
  return Rect::between(static_cast<float>(left), static_cast<float>(top), static_cast<float>(right),
                       static_cast<float>(bottom));
}

void Canvas::begin_group() { LAZY(cairo_push_group)(context_); }

void Canvas::end_group(float opacity) {
  LAZY(cairo_pop_group_to_source)(context_);
  LAZY(cairo_paint_with_alpha)(context_, opacity);
}

void Canvas::end_page() { LAZY(cairo_show_page)(context_); }
void Canvas::move_to(Point point) { LAZY(cairo_move_to)(context_, point.x, point.y); }
void Canvas::line_to(Point point) { LAZY(cairo_line_to)(context_, point.x, point.y); }
void Canvas::close_path() { LAZY(cairo_close_path)(context_); }

void Canvas::curve_to(Point first, Point second, Point end) {
  LAZY(cairo_curve_to)(context_, first.x, first.y, second.x, second.y, end.x, end.y);
}

void Canvas::add(const RoundedRect& shape) {
  const Rect& box = shape.rect;
  const std::array<Point, 4> corners{
      {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}}};
  for (size_t i = 0; i < corners.size(); ++i) {
    const Point across{i == 0 || i == 3 ? shape.radii[i].width : -shape.radii[i].width, 0};
    const Point down{0, i < 2 ? shape.radii[i].height : -shape.radii[i].height};
    const Point before = i % 2 == 0 ? down : across;
    const Point after = i % 2 == 0 ? across : down;
    const auto near_corner = [&](Point reach) {
      return corners[i] + Point{reach.x * (1 - handle), reach.y * (1 - handle)};
    };
    i == 0 ? move_to(corners[i] + before) : line_to(corners[i] + before);
    if (before != after) curve_to(near_corner(before), near_corner(after), corners[i] + after);
  }
  close_path();
}

void Canvas::set_color(const Color& color) {
  LAZY(cairo_set_source_rgba)(context_, color.red, color.green, color.blue, color.alpha);
}

void Canvas::fill(const Color& color, bool even_odd, bool keeps_path) {
  set_color(color);
  LAZY(cairo_set_fill_rule)(context_, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  (keeps_path ? LAZY(cairo_fill_preserve) : LAZY(cairo_fill))(context_);
}

void Canvas::stroke(const Color& color, const Stroke& style) {
  set_color(color);
  LAZY(cairo_set_line_width)(context_, style.width);
  LAZY(cairo_set_line_cap)(context_, style.has_round_caps ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  LAZY(cairo_set_line_join)(context_, style.has_round_joins ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
  LAZY(cairo_set_dash)(context_, style.dashes.data(), static_cast<int>(style.dashes.size()), 0);
  LAZY(cairo_stroke)(context_);
}

void Canvas::clip(bool even_odd) {
  LAZY(cairo_set_fill_rule)(context_, even_odd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING);
  LAZY(cairo_clip)(context_);
}

void Canvas::fill_rect(const Rect& rect, const Color& color) {
  add({rect});
  fill(color);
}

void Canvas::paint_gradient(Point from, Point to, std::span<const GradientStop> stops, bool repeats) {
  cairo_pattern_t* pattern = LAZY(cairo_pattern_create_linear)(from.x, from.y, to.x, to.y);
  for (const auto& [offset, color] : stops)
    LAZY(cairo_pattern_add_color_stop_rgba)(pattern, offset, color.red, color.green, color.blue, color.alpha);
  LAZY(cairo_pattern_set_extend)(pattern, repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  LAZY(cairo_set_source)(context_, pattern);
  LAZY(cairo_paint)(context_);
  LAZY(cairo_pattern_destroy)(pattern);
}

void Canvas::paint_image(const Surface& image, const Rect& place, bool repeats) {
  const Saved saved(*this);
  if (!repeats) {
    add({place});
    clip();
  }
  const auto width = static_cast<float>(LAZY(cairo_image_surface_get_width)(image.get()));
  const auto height = static_cast<float>(LAZY(cairo_image_surface_get_height)(image.get()));
  if (!transform({.a = place.width / width, .d = place.height / height, .e = place.x, .f = place.y})) return;
  LAZY(cairo_set_source_surface)(context_, image.get(), 0, 0);
  LAZY(cairo_pattern_set_extend)(LAZY(cairo_get_source)(context_),
                                 repeats ? CAIRO_EXTEND_REPEAT : CAIRO_EXTEND_PAD);
  LAZY(cairo_paint)(context_);
}

void Canvas::draw_glyphs(std::span<const layout::Glyph> glyphs, Point origin, float size,
                         const Color& color) {
  if (size < 0.5F) return;
  set_color(color);
  while (!glyphs.empty()) {
    const layout::Glyph first = glyphs.front();
    std::vector<cairo_glyph_t> run;
    for (; !glyphs.empty() && glyphs.front().file == first.file; glyphs = glyphs.subspan(1))
      run.push_back({glyphs.front().id, origin.x + glyphs.front().x, origin.y + glyphs.front().y});
    cairo_font_face_t* face = first.file ? face_of(*first.file, first.is_synthetic_bold) : nullptr;
    if (!face) continue;
    const cairo_matrix_t scale{size, 0, first.is_synthetic_italic ? -size * synthetic_slant : 0, size, 0, 0};
    LAZY(cairo_set_font_face)(context_, face);
    LAZY(cairo_set_font_matrix)(context_, &scale);
    LAZY(cairo_show_glyphs)(context_, run.data(), static_cast<int>(run.size()));
  }
}

}  // namespace skiff::web::paint
