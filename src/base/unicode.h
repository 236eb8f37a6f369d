#pragma once

#include <string>
#include <string_view>

// Text is WTF-8 throughout: UTF-8 that may also hold the lone surrogates which JavaScript strings allow.
namespace skiff {

inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }
constexpr bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

bool is_ascii(std::string_view text);
bool is_valid_utf8(std::string_view bytes);

// Reads the code point at `position` and steps past it. Malformed bytes read as U+FFFD.
char32_t next_code_point(std::string_view text, size_t& position);
void append_code_point(std::string& text, char32_t code_point);
// Appends, joining a surrogate pair whose halves meet at the seam.
void append_text(std::string& text, std::string_view more);

// Valid UTF-8: lone surrogates become U+FFFD.
std::string to_scalar_values(std::string text);
// https://encoding.spec.whatwg.org/#utf-8-decode-without-bom
std::string decode_utf8(std::string_view bytes);

std::u16string to_utf16(std::string_view text);
std::string from_utf16(std::u16string_view units);
// One byte per code point, as in HTTP headers. to_latin1 keeps the low byte of larger code points.
std::string from_latin1(std::string_view bytes);
std::string to_latin1(std::string_view text);

// Lengths and offsets that script sees count UTF-16 units.
size_t utf16_length(std::string_view text);
std::string utf16_substring(std::string_view text, size_t offset, size_t count = std::string_view::npos);

// At most `max_bytes` of the text, ending between code points.
std::string_view truncate_utf8(std::string_view text, size_t max_bytes);

}  // namespace skiff
