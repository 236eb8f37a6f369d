#include "engine/web/layout/text/white_space.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/web/css/style/computed_style.h"

namespace skiff::web::layout {
namespace {

std::string capitalize(std::string_view text) {
  std::string result;
  bool is_in_word = false;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_code_point(text, at);
    append_code_point(result, is_in_word ? c : u_totitle(c));
    is_in_word = u_isalnum(c) || (is_in_word && (c == '\'' || c == 0x2019 || c == '_'));
  }
  return result;
}

}  // namespace

WhiteSpace WhiteSpace::of(const css::ComputedStyle& style) {
  const Atom keyword = style.keyword(css::Property::white_space);
  const bool keeps_newlines = keyword != "normal"_atom && keyword != "nowrap"_atom;
  return {keeps_newlines && keyword != "pre-line"_atom, keeps_newlines,
          keyword != "nowrap"_atom && keyword != "pre"_atom &&
              !style[css::Property::text_wrap].has_word("nowrap"_atom)};
}

std::string collapse_white_space(std::string_view text, WhiteSpace mode) {
  if (mode.keeps_spaces) return std::string(text);
  std::string result;
  result.reserve(text.size());
  for (const char c : text) {
    if (c == '\n' && mode.keeps_newlines) {
      if (result.ends_with(' ')) result.pop_back();
      result += c;
    } else if (!is_ascii_whitespace(c)) {
      result += c;
    } else if (result.empty() || !is_ascii_whitespace(result.back())) {
      result += ' ';
    }
  }
  return result;
}

std::string apply_text_transform(std::string text, Atom transform) {
  if (transform == "none"_atom) return text;
  if (transform == "capitalize"_atom) return capitalize(text);
  const bool is_upper = transform == "uppercase"_atom;
  if (is_ascii(text)) return is_upper ? to_ascii_upper(text) : to_ascii_lower(text);
  icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
  std::string result;
  return (is_upper ? units.toUpper() : units.toLower()).toUTF8String(result);
}

}  // namespace skiff::web::layout
