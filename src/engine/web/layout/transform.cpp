#include "engine/web/layout/transform.h"

#include <numbers>

#include "base/strings.h"

namespace skiff::web::layout {
namespace {

using css::Property;
using css::Value;
using Arguments = std::span<const Value>;

double radians(const Value& angle) { return angle.number * std::numbers::pi / 180; }
float length(const Value& value, float basis) { return value.to_px(basis).value_or(0); }
float factor(const Value& value) { return value.is(css::Unit::Percent) ? value.number / 100 : value.number; }

Matrix translation(Arguments by, Size box) {
  return Matrix::translation({length(by[0], box.width), by.size() > 1 ? length(by[1], box.height) : 0});
}

Matrix scaling(Arguments by) { return {.a = factor(by[0]), .d = factor(by[by.size() > 1 ? 1 : 0])}; }

Matrix rotation(double x, double y, double z, const Value& angle) {
  const double size = std::hypot(x, y, z);
  if (size == 0) return {};
  x /= size;
  y /= size;
  z /= size;
  // Right angles come out exact.
  const auto tidy = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  const double sine = tidy(std::sin(radians(angle)));
  const double cosine = tidy(std::cos(radians(angle)));
  const double rest = 1 - cosine;
  return {static_cast<float>(cosine + x * x * rest), static_cast<float>(x * y * rest + z * sine),
          static_cast<float>(x * y * rest - z * sine), static_cast<float>(cosine + y * y * rest)};
}

Matrix function_matrix(const Value& function, Size box) {
  const std::string name = to_ascii_lower(function.name);
  const Arguments given = function.items();
  const auto number = [given](size_t i) {
    return i < given.size() ? static_cast<float>(given[i].number) : 0;
  };
  const auto slope = [given](size_t i) {
    return i < given.size() ? static_cast<float>(std::tan(radians(given[i]))) : 0;
  };
  if (given.empty()) return {};
  if (is_one_of(name, {"translate", "translatex", "translate3d"})) return translation(given, box);
  if (name == "translatey") return {.f = length(given[0], box.height)};
  if (name == "scale" || name == "scale3d") return scaling(given);
  if (name == "scalex") return {.a = factor(given[0])};
  if (name == "scaley") return {.d = factor(given[0])};
  if (name == "rotate3d") return rotation(number(0), number(1), number(2), given.back());
  if (name.starts_with("rotate"))
    return rotation(name == "rotatex", name == "rotatey", name == "rotate" || name == "rotatez", given[0]);
  if (name == "skew" || name == "skewx") return {.b = slope(1), .c = slope(0)};
  if (name == "skewy") return {.b = slope(0)};
  if (name == "matrix") return {number(0), number(1), number(2), number(3), number(4), number(5)};
  if (name == "matrix3d") return {number(0), number(1), number(4), number(5), number(12), number(13)};
  return {};
}

Matrix rotate_property(const Value& value) {
  std::vector<double> axis;
  const Value* angle = nullptr;
  for (const Value& word : value.words()) {
    if (word.is(css::Unit::Deg)) angle = &word;
    if (word.is(css::Unit::Number)) axis.push_back(word.number);
  }
  const bool is_x = value.has_word("x"_atom);
  const bool is_y = value.has_word("y"_atom);
  if (axis.size() != 3) axis = {is_x ? 1.0 : 0, is_y ? 1.0 : 0, is_x || is_y ? 0 : 1.0};
  return angle ? rotation(axis[0], axis[1], axis[2], *angle) : Matrix();
}

}  // namespace

Matrix matrix_of(const Value& functions, Size box) {
  Matrix matrix;
  if (functions.is("none"_atom)) return matrix;
  for (const Value& function : functions.words()) matrix = matrix * function_matrix(function, box);
  return matrix;
}

Point transform_origin_of(const css::ComputedStyle& style, Size box) {
  Point origin{box.width / 2, box.height / 2};
  const Arguments words = style[Property::transform_origin].words();
  for (size_t i = 0; i < std::min<size_t>(words.size(), 2); ++i) {
    const Value& word = words[i];
    if (word.is("left"_atom) || word.is("right"_atom)) origin.x = word.is("left"_atom) ? 0 : box.width;
    if (word.is("top"_atom) || word.is("bottom"_atom)) origin.y = word.is("top"_atom) ? 0 : box.height;
    if (word.kind != Value::Kind::Keyword)
      (i == 0 ? origin.x : origin.y) = length(word, i == 0 ? box.width : box.height);
  }
  return origin;
}

Matrix transform_of(const css::ComputedStyle& style, Size box) {
  const Point origin = transform_origin_of(style, box);
  Matrix matrix = Matrix::translation(origin);
  if (const Value& by = style[Property::translate]; !by.is("none"_atom))
    matrix = matrix * translation(by.words(), box);
  matrix = matrix * rotate_property(style[Property::rotate]);
  if (const Value& by = style[Property::scale]; !by.is("none"_atom)) matrix = matrix * scaling(by.words());
  matrix = (matrix * matrix_of(style[Property::transform], box)).translated(Point{} - origin);
  for (float* entry : {&matrix.a, &matrix.b, &matrix.c, &matrix.d, &matrix.e, &matrix.f})
    *entry = std::isnan(*entry) ? 0 : std::clamp(*entry, -max_length, max_length);
  return matrix;
}

}  // namespace skiff::web::layout
