#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

// All in CSS pixels.
namespace skiff::web::layout {

// No length or coordinate is larger.
inline constexpr float max_length = 33554432;

struct Point {
  float x = 0;
  float y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  bool operator==(const Point&) const = default;
};

struct Size {
  float width = 0;
  float height = 0;

  bool operator==(const Size&) const = default;
};

struct Edges {
  float top = 0;
  float right = 0;
  float bottom = 0;
  float left = 0;

  float horizontal() const { return left + right; }
  float vertical() const { return top + bottom; }
  Edges operator+(const Edges& other) const {
    return {top + other.top, right + other.right, bottom + other.bottom, left + other.left};
  }
  Edges operator-() const { return {-top, -right, -bottom, -left}; }
  bool operator==(const Edges&) const = default;
};

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  static Rect everything() { return {-max_length, -max_length, 2 * max_length, 2 * max_length}; }
  static Rect between(float left, float top, float right, float bottom) {
    return {left, top, std::max(0.F, right - left), std::max(0.F, bottom - top)};
  }

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  Point origin() const { return {x, y}; }
  Size size() const { return {width, height}; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  bool is_empty() const { return width <= 0 || height <= 0; }
  bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  Rect moved(Point by) const { return {x + by.x, y + by.y, width, height}; }
  Rect inset(const Edges& by) const {
    return between(x + by.left, y + by.top, right() - by.right, bottom() - by.bottom);
  }
  Rect intersection(const Rect& other) const {
    return between(std::max(x, other.x), std::max(y, other.y), std::min(right(), other.right()),
                   std::min(bottom(), other.bottom()));
  }
  // True too if they only share an edge.
  bool touches(const Rect& other) const {
    return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
  }
  Rect united(const Rect& other) const {
    return between(std::min(x, other.x), std::min(y, other.y), std::max(right(), other.right()),
                   std::max(bottom(), other.bottom()));
  }
  bool operator==(const Rect&) const = default;
};

// Clockwise from what was the top left corner.
using Quad = std::array<Point, 4>;
Rect bounds_of(const Quad& quad);
// Of those that are not empty, if there are any.
Rect bounds_of(std::span<const Rect> rects);

// x' = a x + c y + e, and y' = b x + d y + f. A 3D transform is flattened, without perspective.
struct Matrix {
  float a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  static Matrix translation(Point by) { return {.e = by.x, .f = by.y}; }
  // `inner` applies first.
  Matrix operator*(const Matrix& inner) const;
  Matrix translated(Point by) const;
  std::optional<Matrix> inverse() const;
  bool is_translation() const { return a == 1 && b == 0 && c == 0 && d == 1; }
  Point map(Point point) const { return {a * point.x + c * point.y + e, b * point.x + d * point.y + f}; }
  Quad map(const Rect& rect) const;
  Rect map_bounds(const Rect& rect) const;
};

}  // namespace skiff::web::layout
