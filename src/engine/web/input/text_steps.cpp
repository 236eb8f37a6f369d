#include "engine/web/input/text_steps.h"

#include <unicode/uchar.h>

#include "base/unicode.h"
#include "engine/web/layout/text/segmentation.h"

namespace skiff::web {
namespace {

bool is_in_word(char16_t c) { return u_isalnum(c) || c == u'_' || is_surrogate(c); }

uint32_t skip(std::u16string_view text, uint32_t at, Direction direction, const auto& passes) {
  if (direction == Direction::Forward)
    while (at < text.size() && passes(text[at])) ++at;
  else
    while (at > 0 && passes(text[at - 1])) --at;
  return at;
}

// An accent or a joined emoji goes with what it belongs to.
uint32_t step_by_character(std::u16string_view text, uint32_t from, Direction direction) {
  constexpr uint32_t reach = 64;
  const uint32_t first = direction == Direction::Forward ? from : from - std::min(from, reach);
  const std::string near =
      from_utf16(text.substr(first, direction == Direction::Forward ? reach : from - first));
  if (near.empty()) return from;
  size_t at = 0;
  size_t end = layout::end_of_character(near, at);
  while (direction == Direction::Backward && end < near.size())
    end = layout::end_of_character(near, at = end);
  return first + utf16_length(std::string_view(near).substr(0, direction == Direction::Forward ? end : at));
}

uint32_t line_edge(std::u16string_view text, uint32_t from, Direction direction) {
  return skip(text, from, direction, [](char16_t c) { return c != u'\n'; });
}

uint32_t step_by_line(std::u16string_view text, uint32_t from, Direction direction) {
  const uint32_t edge = line_edge(text, from, direction);
  if (edge == (direction == Direction::Forward ? text.size() : 0)) return edge;
  const uint32_t start = line_edge(text, edge + std::to_underlying(direction), Direction::Backward);
  return std::min(start + from - line_edge(text, from, Direction::Backward),
                  line_edge(text, start, Direction::Forward));
}

}  // namespace

uint32_t step_in_text(std::u16string_view text, uint32_t from, Direction direction, Stride stride) {
  from = std::min<size_t>(from, text.size());
  switch (stride) {
    case Stride::Character: return step_by_character(text, from, direction);
    case Stride::Word:
      return skip(text, skip(text, from, direction, std::not_fn(is_in_word)), direction, is_in_word);
    case Stride::LineEdge: return line_edge(text, from, direction);
    case Stride::Line: return step_by_line(text, from, direction);
    case Stride::All: break;
  }
  return direction == Direction::Forward ? text.size() : 0;
}

std::pair<uint32_t, uint32_t> word_around(std::u16string_view text, uint32_t at) {
  at = std::min<size_t>(at, text.size());
  const std::pair word(skip(text, at, Direction::Backward, is_in_word),
                       skip(text, at, Direction::Forward, is_in_word));
  return word.first < word.second ? word : std::pair(at, step_by_character(text, at, Direction::Forward));
}

}  // namespace skiff::web
