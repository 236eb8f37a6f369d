#include "engine/web/paint/vision.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace skiff::web::paint {
namespace {

// In linear RGB. The dichromacies are those of Machado, Oliveira and Fernandes (2009), at full severity.
struct ColorChange {
  std::string_view name;
  std::array<double, 9> matrix;
  double offset = 0;
};
constexpr auto color_changes = std::to_array<ColorChange>({
    {"protanopia", {0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052}},
    {"deuteranopia", {0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969}},
    {"tritanopia", {1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304}},
    {"achromatopsia", {0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072}},
    {"reducedContrast", {1, 0, 0, 0, 1, 0, 0, 0, 1}, 0.5},
});
constexpr double blur_deviation_px = 2;

double to_linear(unsigned char channel) {
  const double value = channel / 255.0;
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

unsigned char from_linear(double value) {
  value = std::clamp(value, 0.0, 1.0);
  value = value <= 0.0031308 ? value * 12.92 : (1.055 * std::pow(value, 1 / 2.4)) - 0.055;
  return static_cast<unsigned char>(std::lround(value * 255));
}

void change_colors(std::span<unsigned char> pixels, const ColorChange& change) {
  for (size_t at = 0; at < pixels.size(); at += 4) {
    const std::array rgb{to_linear(pixels[at + 2]), to_linear(pixels[at + 1]), to_linear(pixels[at])};
    for (size_t row = 0; row < 3; ++row) {
      double sum = change.offset;
      for (size_t column = 0; column < 3; ++column)
        sum += change.matrix.at((row * 3) + column) * rgb.at(column);
      pixels[at + 2 - row] = std::min(from_linear(sum), pixels[at + 3]);
    }
  }
}

// Along the axis whose `length` neighbours lie `step` bytes apart.
void blur(std::span<unsigned char> pixels, ptrdiff_t step, ptrdiff_t length, double deviation) {
  const auto reach = static_cast<ptrdiff_t>(std::ceil(deviation * 3));
  std::vector<double> weights;
  for (ptrdiff_t i = -reach; i <= reach; ++i)
    weights.push_back(std::exp(-static_cast<double>(i * i) / (2 * deviation * deviation)));
  const std::vector<unsigned char> source(pixels.begin(), pixels.end());
  for (ptrdiff_t at = 0; at < std::ssize(source); ++at) {
    const ptrdiff_t place = at / step % length;
    double sum = 0;
    double total = 0;
    for (ptrdiff_t i = std::max(-reach, -place); i <= std::min(reach, length - 1 - place); ++i) {
      sum += weights[i + reach] * source[at + (i * step)];
      total += weights[i + reach];
    }
    pixels[at] = static_cast<unsigned char>(std::lround(sum / total));
  }
}

}  // namespace

bool is_vision_deficiency(std::string_view name) {
  return name == "blurredVision" || std::ranges::contains(color_changes, name, &ColorChange::name);
}

void impair(std::span<unsigned char> pixels, int width, std::string_view deficiency, double scale) {
  const auto* change = std::ranges::find(color_changes, deficiency, &ColorChange::name);
  if (change != color_changes.end()) return change_colors(pixels, *change);
  const ptrdiff_t row_bytes = ptrdiff_t{width} * 4;
  blur(pixels, 4, width, blur_deviation_px * scale);
  blur(pixels, row_bytes, std::ssize(pixels) / row_bytes, blur_deviation_px * scale);
}

}  // namespace skiff::web::paint
