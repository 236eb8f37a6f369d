#pragma once

#include <memory>
#include <span>

#include "engine/web/css/values/color.h"
#include "engine/web/layout/svg_syntax.h"
#include "engine/web/layout/text/font.h"

// NOLINTBEGIN(bugprone-reserved-identifier): cairo's names
struct _cairo;
struct _cairo_surface;
// NOLINTEND(bugprone-reserved-identifier)

namespace skiff::web::paint {

using css::Color;
using layout::Matrix;
using layout::Point;
using layout::Rect;
using Surface = std::shared_ptr<_cairo_surface>;

struct RoundedRect {
  // Shrinks the corners with it.
  RoundedRect inset(const layout::Edges& by) const;

  Rect rect;
  // Clockwise from the top left.
  std::array<layout::Size, 4> radii{};
};

struct Stroke {
  float width = 1;
  bool has_round_caps = false;
  bool has_round_joins = false;
  std::vector<double> dashes;
};

struct GradientStop {
  double offset;
  Color color;
};

// Draws on a cairo surface. A path is built, then filled, stroked or clipped to.
class Canvas final : public layout::PathSink {
 public:
  explicit Canvas(const Surface& surface);
  ~Canvas();
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  // Restores the transform and the clip when it ends.
  class Saved {
   public:
    explicit Saved(Canvas& canvas);
    ~Saved();

   private:
    Canvas& canvas_;
  };

  // False, and nothing changes, if the matrix flattens everything.
  bool transform(const Matrix& matrix);
  Rect visible_area() const;
  void begin_group();
  void end_group(float opacity);
  void end_page();

  void move_to(Point point) override;
  void line_to(Point point) override;
  void curve_to(Point first, Point second, Point end) override;
  void close_path() override;
  void add(const RoundedRect& shape);

  void fill(const Color& color, bool even_odd = false, bool keeps_path = false);
  void stroke(const Color& color, const Stroke& style);
  void clip(bool even_odd = false);
  void fill_rect(const Rect& rect, const Color& color);

  // These fill the clip.
  void paint_gradient(Point from, Point to, std::span<const GradientStop> stops, bool repeats);
  void paint_image(const Surface& image, const Rect& place, bool repeats);
  void draw_glyphs(std::span<const layout::Glyph> glyphs, Point origin, float size, const Color& color);

 private:
  void set_color(const Color& color);

  _cairo* context_;
};

}  // namespace skiff::web::paint
