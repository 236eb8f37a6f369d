#pragma once

#include <string_view>
#include <vector>

#include "engine/web/layout/geometry.h"

// SVG's little languages. What follows an error is ignored. https://svgwg.org/svg2-draft/paths.html
namespace skiff::web::layout {

// Whatever follows a path: to draw it, or to measure it.
class PathSink {
 public:
  virtual void move_to(Point point) = 0;
  virtual void line_to(Point point) = 0;
  virtual void curve_to(Point first, Point second, Point end) = 0;
  virtual void close_path() = 0;

 protected:
  ~PathSink() = default;
};

// Of a cubic curve, for `t` from 0 to 1.
Point point_on_curve(const std::array<Point, 4>& controls, float t);
std::vector<float> parse_svg_numbers(std::string_view text);
Matrix parse_svg_transform(std::string_view text);
void add_svg_path(PathSink& sink, std::string_view data);

}  // namespace skiff::web::layout
