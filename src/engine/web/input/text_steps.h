#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

// Steps of a caret through plain text, in UTF-16 units.
namespace skiff::web {

enum class Direction : int8_t { Backward = -1, Forward = 1 };
enum class Stride : uint8_t { Character, Word, LineEdge, Line, All };

uint32_t step_in_text(std::u16string_view text, uint32_t from, Direction direction, Stride stride);
// What a double click there selects.
std::pair<uint32_t, uint32_t> word_around(std::u16string_view text, uint32_t at);

}  // namespace skiff::web
