#include "engine/web/css/values/unit.h"

#include <numbers>

#include "base/strings.h"

namespace skiff::web::css {
namespace {

enum class Base : uint8_t { Absolute, Font, RootFont, Line, Width, Height, Smaller, Larger };

struct UnitInfo {
  std::string_view name;
  Dimension dimension;
  double factor = 1;
  Base base = Base::Absolute;
};

using enum Dimension;

// `ex`, `ch` and `cap` take the standard's fallbacks, so that style never needs a font. With no scroll bars
// or tool bars all kinds of viewport are one size, and container units fall back to it.
constexpr auto units = std::to_array<UnitInfo>({
    {"", Number},
    {"%", Percent},
    {"px", Length},
    {"deg", Angle},
    {"s", Time},
    {"dppx", Resolution},
    {"fr", Flex},
    {"em", Length, 1, Base::Font},
    {"rem", Length, 1, Base::RootFont},
    {"ms", Time, 0.001},
    {"vw", Length, 0.01, Base::Width},
    {"vh", Length, 0.01, Base::Height},
    {"vmin", Length, 0.01, Base::Smaller},
    {"vmax", Length, 0.01, Base::Larger},
    {"ex", Length, 0.5, Base::Font},
    {"ch", Length, 0.5, Base::Font},
    {"cap", Length, 0.7, Base::Font},
    {"ic", Length, 1, Base::Font},
    {"lh", Length, 1, Base::Line},
    {"rlh", Length, 1.15, Base::RootFont},
    {"in", Length, 96},
    {"cm", Length, 96 / 2.54},
    {"mm", Length, 96 / 25.4},
    {"q", Length, 96 / 101.6},
    {"pt", Length, 96 / 72.0},
    {"pc", Length, 16},
    {"vi", Length, 0.01, Base::Width},
    {"vb", Length, 0.01, Base::Height},
    {"svw", Length, 0.01, Base::Width},
    {"svh", Length, 0.01, Base::Height},
    {"lvw", Length, 0.01, Base::Width},
    {"lvh", Length, 0.01, Base::Height},
    {"dvw", Length, 0.01, Base::Width},
    {"dvh", Length, 0.01, Base::Height},
    {"cqw", Length, 0.01, Base::Width},
    {"cqh", Length, 0.01, Base::Height},
    {"cqi", Length, 0.01, Base::Width},
    {"cqb", Length, 0.01, Base::Height},
    {"cqmin", Length, 0.01, Base::Smaller},
    {"cqmax", Length, 0.01, Base::Larger},
    {"rad", Angle, 180 / std::numbers::pi},
    {"grad", Angle, 0.9},
    {"turn", Angle, 360},
    {"x", Resolution},
    {"dpi", Resolution, 1 / 96.0},
    {"dpcm", Resolution, 2.54 / 96},
});

const UnitInfo& info_of(Unit unit) { return units.at(std::to_underlying(unit)); }

}  // namespace

std::optional<Unit> find_unit(std::string_view name) {
  for (size_t i = std::to_underlying(Unit::Px); i < units.size(); ++i)
    if (equals_ignoring_case(units[i].name, name)) return static_cast<Unit>(i);
  return std::nullopt;
}

std::string_view name_of(Unit unit) { return info_of(unit).name; }
Dimension dimension_of(Unit unit) { return info_of(unit).dimension; }

std::optional<double> size_of(Unit unit, const LengthContext* context) {
  const UnitInfo& info = info_of(unit);
  if (info.base == Base::Absolute) return info.factor;
  if (!context) return std::nullopt;
  const auto [smaller, larger] = std::minmax(context->viewport_width, context->viewport_height);
  const std::array bases{1.0,
                         context->font_size,
                         context->root_font_size,
                         context->line_height,
                         context->viewport_width,
                         context->viewport_height,
                         smaller,
                         larger};
  return info.factor * bases.at(std::to_underlying(info.base));
}

}  // namespace skiff::web::css
