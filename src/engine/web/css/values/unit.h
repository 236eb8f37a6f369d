#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace skiff::web::css {

// The units that code names. The table in unit.cpp has the rest, numbered on from these.
enum class Unit : uint8_t { Number, Percent, Px, Deg, Seconds, Dppx, Fr };

enum class Dimension : uint8_t { Number, Percent, Length, Angle, Time, Resolution, Flex };

// What relative lengths are measured against, in px.
struct LengthContext {
  double font_size = 16;
  double root_font_size = 16;
  double line_height = 18;
  double viewport_width = 0;
  double viewport_height = 0;
};

std::optional<Unit> find_unit(std::string_view name);
std::string_view name_of(Unit unit);
Dimension dimension_of(Unit unit);
constexpr Unit canonical_unit(Dimension dimension) { return static_cast<Unit>(dimension); }
// How many of the canonical unit it is worth. Without a context, nothing for a relative length.
std::optional<double> size_of(Unit unit, const LengthContext* context);

}  // namespace skiff::web::css
