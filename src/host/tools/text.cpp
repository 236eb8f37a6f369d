#include "host/tools/text.h"

#include <algorithm>
#include <clocale>
#include <cwctype>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::tools {

size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation_byte);
}

std::string_view first_characters(std::string_view text, size_t count) {
  size_t end = 0;
  for (; end < text.size() && count > 0; --count) next_code_point(text, end);
  return text.substr(0, end);
}

std::string fold_case(std::string_view text) {
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (!unicode || is_ascii(text)) return to_ascii_lower(text);
  std::string folded;
  // By way of upper case, so that letters with two small forms meet.
  for (size_t at = 0; at < text.size();)
    append_code_point(folded, towlower_l(towupper_l(next_code_point(text, at), unicode), unicode));
  return folded;
}

}  // namespace skiff::tools
