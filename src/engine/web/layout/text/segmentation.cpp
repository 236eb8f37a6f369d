#include "engine/web/layout/text/segmentation.h"

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::web::layout {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }
bool is_ascii_byte(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Browsers break ASCII in fewer places than Unicode does: not after a slash, for one.
bool breaks_in_ascii(std::string_view text, size_t at) {
  const char before = text[at - 1];
  const char after = text[at];
  if (std::string_view("!),./:;?]}").contains(after)) return false;
  if (before == '-') return !is_ascii_digit(after) || (at > 1 && is_ascii_alphanumeric(text[at - 2]));
  if (before == '?') return after != '"' && after != '\'';
  return std::string_view("(<[{").contains(after) &&
         std::string_view("!\"#%&)*+,.:;=>\\]|}~").contains(before);
}

// Letters of alphabets that use spaces, quotation marks and the no-break space.
bool never_breaks(char32_t c) {
  return c < 0x80 || c == 0xA0 || (c >= 0xC0 && c < 0x2B0) || (c >= 0x370 && c < 0x530) ||
         (c >= 0x2018 && c <= 0x201F);
}

void ask_icu(std::string_view word, size_t offset, std::vector<bool>& breaks) {
  UErrorCode status = U_ZERO_ERROR;
  static UBreakIterator* const iterator = ubrk_open(UBRK_LINE, "en", nullptr, 0, &status);
  if (!iterator) return;
  UText text = UTEXT_INITIALIZER;
  utext_openUTF8(&text, word.data(), word.size(), &status);
  ubrk_setUText(iterator, &text, &status);
  for (int32_t at = ubrk_next(iterator); at > 0 && std::cmp_less(at, word.size()); at = ubrk_next(iterator))
    if (!is_ascii_byte(word[at - 1]) || !is_ascii_byte(word[at])) breaks[offset + at] = true;
  utext_close(&text);
}

void break_word(std::string_view word, size_t offset, std::vector<bool>& breaks) {
  bool needs_icu = false;
  for (size_t at = 0; at < word.size();) {
    if (!is_ascii_byte(word[at])) {
      needs_icu |= !never_breaks(next_code_point(word, at));
      continue;
    }
    if (at > 0 && !(is_ascii_alpha(word[at]) && is_ascii_alpha(word[at - 1])) && breaks_in_ascii(word, at))
      breaks[offset + at] = true;
    ++at;
  }
  if (needs_icu) ask_icu(word, offset, breaks);
}

bool has_right_to_left(std::string_view text) {
  if (is_ascii(text)) return false;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    if (c < 0x590) continue;
    const UCharDirection direction = u_charDirection(c);
    if (direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC) return true;
  }
  return false;
}

}  // namespace

std::vector<bool> find_line_breaks(std::string_view text) {
  std::vector<bool> breaks(text.size() + 1);
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    for (end = start; end < text.size() && !is_space(text[end]);) ++end;
    if (end == start) continue;
    breaks[start] = start > 0;
    break_word(text.substr(start, end - start), start, breaks);
  }
  return breaks;
}

std::vector<uint8_t> find_bidi_levels(std::string_view text, bool is_rtl) {
  if (!is_rtl && !has_right_to_left(text)) return {};
  const std::u16string units = to_utf16(text);
  const std::unique_ptr<UBiDi, decltype(&ubidi_close)> bidi(ubidi_open(), ubidi_close);
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi.get(), units.data(), units.size(), is_rtl ? 1 : 0, nullptr, &status);
  std::vector<uint8_t> levels;
  for (size_t at = 0, unit = 0; at < text.size();) {
    const UBiDiLevel level = ubidi_getLevelAt(bidi.get(), unit);
    unit += next_code_point(text, at) > 0xFFFF ? 2 : 1;
    levels.resize(at, level);
  }
  return levels;
}

size_t end_of_character(std::string_view text, size_t at) {
  char32_t previous = next_code_point(text, at);
  for (size_t next = at; at < text.size(); at = next) {
    const char32_t c = next_code_point(text, next);
    if (c < 0x80 || (previous != 0x200D && c != 0x200D && !u_hasBinaryProperty(c, UCHAR_GRAPHEME_EXTEND)))
      break;
    previous = c;
  }
  return at;
}

}  // namespace skiff::web::layout
