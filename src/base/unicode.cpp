#include "base/unicode.h"

#include <simdutf.h>

#include <algorithm>

namespace skiff {
namespace {

constexpr bool is_lead_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDBFF; }
constexpr bool is_trail_surrogate(char32_t c) { return c >= 0xDC00 && c <= 0xDFFF; }
constexpr char32_t join_surrogates(char32_t lead, char32_t trail) {
  return 0x10000 + ((lead - 0xD800) << 10U) + (trail - 0xDC00);
}

char32_t read_code_point(std::string_view text, size_t& position, bool allow_surrogates) {
  const auto first = static_cast<unsigned char>(text[position++]);
  if (first < 0x80) return first;
  if (first < 0xC2 || first > 0xF4) return replacement_character;

  const unsigned continuations = 1U + (first >= 0xE0 ? 1U : 0U) + (first >= 0xF0 ? 1U : 0U);
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  unsigned char low = 0x80;
  unsigned char high = 0xBF;
  if (first == 0xE0) low = 0xA0;
  if (first == 0xF0) low = 0x90;
  if (first == 0xF4) high = 0x8F;
  if (first == 0xED && !allow_surrogates) high = 0x9F;

  char32_t code_point = first & (0x3FU >> continuations);
  for (unsigned i = 0; i < continuations; ++i) {
    if (position == text.size()) return replacement_character;
    const auto byte = static_cast<unsigned char>(text[position]);
    if (byte < low || byte > high) return replacement_character;
    code_point = (code_point << 6U) | (byte & 0x3FU);
    ++position;
    low = 0x80;
    high = 0xBF;
  }
  return code_point;
}

}  // namespace

bool is_ascii(std::string_view text) {
  if (text.size() > 64) return simdutf::validate_ascii(text.data(), text.size());
  unsigned bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return bits < 0x80;
}

bool is_valid_utf8(std::string_view bytes) { return simdutf::validate_utf8(bytes.data(), bytes.size()); }

char32_t next_code_point(std::string_view text, size_t& position) {
  return read_code_point(text, position, /*allow_surrogates=*/true);
}

void append_code_point(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned continuations = 1U + (code_point >= 0x800 ? 1U : 0U) + (code_point >= 0x10000 ? 1U : 0U);
  text += static_cast<char>((0xFF80U >> continuations) | (code_point >> (6 * continuations)));
  while (continuations-- > 0)
    text += static_cast<char>(0x80U | ((code_point >> (6 * continuations)) & 0x3FU));
}

void append_text(std::string& text, std::string_view more) {
  if (text.size() >= 3 && more.starts_with('\xED')) [[unlikely]] {
    size_t lead_at = text.size() - 3;
    size_t trail_end = 0;
    const char32_t lead = next_code_point(text, lead_at);
    const char32_t trail = next_code_point(more, trail_end);
    if (is_lead_surrogate(lead) && is_trail_surrogate(trail)) {
      text.resize(text.size() - 3);
      append_code_point(text, join_surrogates(lead, trail));
      more.remove_prefix(trail_end);
    }
  }
  text += more;
}

std::string to_scalar_values(std::string text) {
  for (size_t at = text.find('\xED'); at != std::string::npos; at = text.find('\xED', at + 1))
    if (at + 2 < text.size() && static_cast<unsigned char>(text[at + 1]) >= 0xA0)
      text.replace(at, 3, "\uFFFD");
  return text;
}

std::string decode_utf8(std::string_view bytes) {
  if (is_valid_utf8(bytes)) return std::string(bytes);
  std::string text;
  text.reserve(bytes.size());
  for (size_t at = 0; at < bytes.size();)
    append_code_point(text, read_code_point(bytes, at, /*allow_surrogates=*/false));
  return text;
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  units.resize_and_overwrite(text.size(), [text](char16_t* out, size_t) {
    return simdutf::convert_utf8_to_utf16(text.data(), text.size(), out);
  });
  if (!units.empty()) return units;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    if (c >= 0x10000) units += static_cast<char16_t>(0xD800 + ((c - 0x10000) >> 10U));
    units += static_cast<char16_t>(c >= 0x10000 ? 0xDC00 + (c & 0x3FFU) : c);
  }
  return units;
}

std::string from_utf16(std::u16string_view units) {
  std::string text;
  if (simdutf::validate_utf16(units.data(), units.size())) {
    text.resize_and_overwrite(simdutf::utf8_length_from_utf16(units.data(), units.size()),
                              [units](char* out, size_t) {
                                return simdutf::convert_valid_utf16_to_utf8(units.data(), units.size(), out);
                              });
    return text;
  }
  for (size_t i = 0; i < units.size(); ++i) {
    char32_t c = units[i];
    if (is_lead_surrogate(c) && i + 1 < units.size() && is_trail_surrogate(units[i + 1]))
      c = join_surrogates(c, units[++i]);
    append_code_point(text, c);
  }
  return text;
}

std::string from_latin1(std::string_view bytes) {
  if (is_ascii(bytes)) return std::string(bytes);
  std::string text;
  text.resize_and_overwrite(simdutf::utf8_length_from_latin1(bytes.data(), bytes.size()),
                            [bytes](char* out, size_t) {
                              return simdutf::convert_latin1_to_utf8(bytes.data(), bytes.size(), out);
                            });
  return text;
}

std::string to_latin1(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t at = 0; at < text.size();) bytes += static_cast<char>(next_code_point(text, at));
  return bytes;
}

size_t utf16_length(std::string_view text) {
  return simdutf::utf16_length_from_utf8(text.data(), text.size());
}

std::string utf16_substring(std::string_view text, size_t offset, size_t count) {
  if (is_ascii(text)) return std::string(text.substr(std::min(offset, text.size()), count));
  const std::u16string units = to_utf16(text);
  return from_utf16(std::u16string_view(units).substr(std::min(offset, units.size()), count));
}

std::string_view truncate_utf8(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  while (max_bytes > 0 && is_continuation_byte(text[max_bytes])) --max_bytes;
  return text.substr(0, max_bytes);
}

}  // namespace skiff
