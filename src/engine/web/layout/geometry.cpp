#include "engine/web/layout/geometry.h"

namespace skiff::web::layout {

Rect bounds_of(const Quad& quad) {
  const auto [left, right] = std::minmax({quad[0].x, quad[1].x, quad[2].x, quad[3].x});
  const auto [top, bottom] = std::minmax({quad[0].y, quad[1].y, quad[2].y, quad[3].y});
  return Rect::between(left, top, right, bottom);
}

Rect bounds_of(std::span<const Rect> rects) {
  std::optional<Rect> bounds;
  for (const Rect& rect : rects)
    if (!rect.is_empty()) bounds = bounds ? bounds->united(rect) : rect;
  return bounds.value_or(rects.empty() ? Rect() : rects.front());
}

Matrix Matrix::operator*(const Matrix& inner) const {
  const Point origin = map(Point{inner.e, inner.f});
  return {a * inner.a + c * inner.b,
          b * inner.a + d * inner.b,
          a * inner.c + c * inner.d,
          b * inner.c + d * inner.d,
          origin.x,
          origin.y};
}

Matrix Matrix::translated(Point by) const {
  const Point origin = map(by);
  return {a, b, c, d, origin.x, origin.y};
}

std::optional<Matrix> Matrix::inverse() const {
  const float determinant = a * d - b * c;
  if (!std::isnormal(determinant)) return std::nullopt;
  return Matrix{d / determinant, -b / determinant, -c / determinant, a / determinant}.translated({-e, -f});
}

Quad Matrix::map(const Rect& rect) const {
  return {map(rect.origin()), map(Point{rect.right(), rect.y}), map(Point{rect.right(), rect.bottom()}),
          map(Point{rect.x, rect.bottom()})};
}

Rect Matrix::map_bounds(const Rect& rect) const {
  return is_translation() ? rect.moved({e, f}) : bounds_of(map(rect));
}

}  // namespace skiff::web::layout
