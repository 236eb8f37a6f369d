#include "base/text_file.h"

#include "base/unicode.h"

namespace skiff {

std::string decode_text_file(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF"))
    return decode_utf8(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::u16string units;
  for (size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<uint8_t>(bytes[i]);
    const auto second = static_cast<uint8_t>(bytes[i + 1]);
    units += static_cast<char16_t>(little_endian ? first + (second * 256) : (first * 256) + second);
  }
  return from_utf16(units);
}

}  // namespace skiff
