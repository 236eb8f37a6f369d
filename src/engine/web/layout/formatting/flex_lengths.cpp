#include "engine/web/layout/formatting/flex_lengths.h"

#include "engine/web/layout/formatting/sizer.h"

namespace skiff::web::layout {
namespace {

double free_space(std::span<const FlexLength> line, double room) {
  for (const FlexLength& item : line) room -= item.margins + (item.is_frozen ? item.size : item.base);
  return room;
}

}  // namespace

void resolve_flexible_lengths(std::span<FlexLength> line, float room) {
  float wanted = 0;
  for (const FlexLength& item : line) wanted += item.size + item.margins;
  const bool grows = wanted < room;
  const auto factor = [grows](const FlexLength& item) -> double {
    return std::min(grows ? item.grow : item.shrink, 1e30F);
  };
  const auto weight = [&](const FlexLength& item) {
    return factor(item) * (grows ? 1 : item.base - item.frame);
  };
  for (FlexLength& item : line)
    item.is_frozen = factor(item) == 0 || (grows ? item.base > item.size : item.base < item.size);

  const double initial_free = free_space(line, room);
  while (!std::ranges::all_of(line, &FlexLength::is_frozen)) {
    double factors = 0;
    double weights = 0;
    for (const FlexLength& item : line) {
      factors += item.is_frozen ? 0 : factor(item);
      weights += item.is_frozen ? 0 : weight(item);
    }
    double free = free_space(line, room);
    if (factors < 1 && std::abs(initial_free * factors) < std::abs(free)) free = initial_free * factors;

    const auto target = [&](const FlexLength& item) {
      return snap(item.base + (weights > 0 ? free * weight(item) / weights : 0) + 1.0 / 128);
    };
    float violation = 0;
    for (FlexLength& item : line) {
      if (item.is_frozen) continue;
      item.size = std::clamp(target(item), item.min, item.max);
      violation += item.size - target(item);
    }
    for (FlexLength& item : line)
      item.is_frozen |=
          violation == 0 || (violation > 0 ? item.size > target(item) : item.size < target(item));
  }
}

}  // namespace skiff::web::layout
