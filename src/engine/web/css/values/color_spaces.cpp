#include "engine/web/css/values/color_spaces.h"

#include <numbers>

#include "base/strings.h"

namespace skiff::web::css {
namespace {

using Matrix = std::array<Channels, 3>;

// Each ends in linear sRGB, but the first.
constexpr Matrix oklab_to_cones{
    {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}};
constexpr Matrix from_cones{{{4.0767416621, -3.3077115913, 0.2309699292},
                             {-1.2684380046, 2.6097574011, -0.3413193965},
                             {-0.0041960863, -0.7034186147, 1.7076147010}}};
constexpr Matrix from_xyz_d65{{{3.2409699, -1.5373832, -0.4986108},
                               {-0.9692436, 1.8759675, 0.0415551},
                               {0.0556301, -0.2039770, 1.0569715}}};
constexpr Matrix from_xyz_d50{{{3.1341360, -1.6173860, -0.4906622},
                               {-0.9787955, 1.9162544, 0.0334429},
                               {0.0719554, -0.2289768, 1.4053861}}};
constexpr Matrix from_linear_p3{
    {{1.2249402, -0.2249402, 0}, {-0.0420570, 1.0420570, 0}, {-0.0196376, -0.0786360, 1.0982736}}};

Channels operator*(const Matrix& matrix, const Channels& c) {
  const auto row = [&](size_t i) {
    return (matrix.at(i)[0] * c[0]) + (matrix.at(i)[1] * c[1]) + (matrix.at(i)[2] * c[2]);
  };
  return {row(0), row(1), row(2)};
}

template <class Function>
Channels each(const Channels& c, Function function) {
  return {function(c[0]), function(c[1]), function(c[2])};
}

double encode_gamma(double x) { return x <= 0.0031308 ? 12.92 * x : (1.055 * std::pow(x, 1 / 2.4)) - 0.055; }
double decode_gamma(double x) { return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4); }

Channels from_hsl(double hue, double saturation, double lightness) {
  const double reach = std::clamp(saturation, 0.0, 1.0) * std::min(lightness, 1 - lightness);
  return each({0, 8, 4}, [&](double offset) {
    const double k = std::fmod(std::fmod(offset + (hue / 30), 12) + 12, 12);
    return lightness - (reach * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0));
  });
}

Channels from_hwb(double hue, double white, double black) {
  if (white + black >= 1) return each({}, [&](double) { return white / (white + black); });
  return each(from_hsl(hue, 1, 0.5), [&](double pure) { return (pure * (1 - white - black)) + white; });
}

Channels from_polar(const Channels& c) {
  const double angle = c[2] * std::numbers::pi / 180;
  return {c[0], c[1] * std::cos(angle), c[1] * std::sin(angle)};
}

Channels lab_to_xyz(const Channels& lab) {
  const double y = (lab[0] + 16) / 116;
  const Channels relative = each({y + (lab[1] / 500), y, y - (lab[2] / 200)}, [](double t) {
    return t > 6.0 / 29 ? t * t * t : 108.0 / 841 * (t - (4.0 / 29));
  });
  return {relative[0] * 0.9642957, relative[1], relative[2] * 0.8251046};
}

Channels to_linear_srgb(std::string_view space, const Channels& c) {
  if (space == "oklch" || space == "lch")
    return to_linear_srgb(space == "lch" ? "lab" : "oklab", from_polar(c));
  if (space == "oklab") return from_cones * each(oklab_to_cones * c, [](double x) { return x * x * x; });
  if (space == "lab") return from_xyz_d50 * lab_to_xyz(c);
  if (space == "display-p3") return from_linear_p3 * each(c, decode_gamma);
  if (space == "srgb-linear") return c;
  return (space == "xyz-d50" ? from_xyz_d50 : from_xyz_d65) * c;
}

}  // namespace

bool is_predefined_space(std::string_view space) {
  return is_one_of(space, {"srgb", "srgb-linear", "display-p3", "xyz", "xyz-d50", "xyz-d65"});
}

Channels to_srgb(std::string_view space, const Channels& channels) {
  if (space == "srgb") return channels;
  if (space == "rgb") return each(channels, [](double x) { return x / 255; });
  if (space == "hsl")
    return from_hsl(channels[0], channels[1] / 100, std::clamp(channels[2] / 100, 0.0, 1.0));
  if (space == "hwb") return from_hwb(channels[0], channels[1] / 100, channels[2] / 100);
  return each(to_linear_srgb(space, channels), encode_gamma);
}

}  // namespace skiff::web::css
