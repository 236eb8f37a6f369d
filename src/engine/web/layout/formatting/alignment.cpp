#include "engine/web/layout/formatting/alignment.h"

namespace skiff::web::layout {

Alignment Alignment::of(const Value& value) {
  if (value.kind == Value::Kind::Keyword) return {value.name};
  if (value.has_word("last"_atom)) return {"end"_atom};
  return {value.words().back().name, value.has_word("safe"_atom)};
}

float Alignment::fraction(bool is_start_flipped, bool is_flex_flipped) const {
  if (keyword == "center"_atom || keyword == "space-around"_atom || keyword == "space-evenly"_atom)
    return 0.5;
  if (keyword == "left"_atom) return 0;
  if (keyword == "right"_atom) return 1;
  if (keyword == "start"_atom || keyword == "self-start"_atom) return is_start_flipped ? 1 : 0;
  if (keyword == "end"_atom || keyword == "self-end"_atom) return is_start_flipped ? 0 : 1;
  return (keyword == "flex-end"_atom) != is_flex_flipped ? 1 : 0;
}

float Alignment::offset(float free, bool is_start_flipped, bool is_flex_flipped) const {
  if (free < 0 && (is_safe || keyword == "space-around"_atom || keyword == "space-evenly"_atom))
    return is_start_flipped ? free : 0;
  return snap(free * fraction(is_start_flipped, is_flex_flipped));
}

Alignment::Spread Alignment::spread(float free, size_t count, bool is_start_flipped,
                                    bool is_flex_flipped) const {
  if (free > 0 && count > 1) {
    if (keyword == "space-between"_atom) return {0, free / (count - 1)};
    if (keyword == "space-around"_atom) return {free / count / 2, free / count};
    if (keyword == "space-evenly"_atom) return {free / (count + 1), free / (count + 1)};
  }
  return {offset(free, is_start_flipped, is_flex_flipped)};
}

std::optional<float> offset_by_auto_margins(const Sizer& sizer, Property start, Property end, float free) {
  if (!sizer.is_auto(start)) return sizer.is_auto(end) ? std::optional(0.F) : std::nullopt;
  return snap(std::max(0.F, sizer.is_auto(end) ? free / 2 : free));
}

}  // namespace skiff::web::layout
