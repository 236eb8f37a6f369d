#include <unicode/ucnv.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "url/encoding.h"
#include "url/legacy_encodings.h"

namespace skiff::url {
namespace {

using OnBytes = std::function<void(std::string_view)>;
using OnUnmappable = std::function<void(char32_t)>;

void encode_single_byte(std::string_view text, Encoding encoding, const OnBytes& on_bytes,
                        const OnUnmappable& on_unmappable) {
  const HighBytes table = high_bytes_of(encoding);
  for (size_t position = 0; position < text.size();) {
    const char32_t code_point = next_code_point(text, position);
    const size_t index = std::ranges::find(table, code_point) - table.begin();
    if (code_point >= 0x80 && (index == table.size() || code_point == replacement_character)) {
      on_unmappable(code_point);
      continue;
    }
    const auto byte = static_cast<char>(code_point < 0x80 ? code_point : 0x80 + index);
    on_bytes({&byte, 1});
  }
}

// False if the converter lacks the code point. No code point flushes a stateful encoding back to ASCII.
bool convert(UConverter* converter, std::optional<char32_t> code_point, const OnBytes& on_bytes) {
  std::string text;
  if (code_point) append_code_point(text, *code_point);
  const std::u16string units = to_utf16(text);
  const char16_t* source = units.data();
  std::array<char, 16> bytes{};
  char* target = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_fromUnicode(converter, &target, bytes.data() + bytes.size(), &source, source + units.size(), nullptr,
                   static_cast<UBool>(!code_point), &status);
  on_bytes({bytes.data(), target});
  return U_SUCCESS(status);
}

void encode_multi_byte(std::string_view text, Encoding encoding, const OnBytes& on_bytes,
                       const OnUnmappable& on_unmappable) {
  const Converter converter = open_converter(encoding.icu_name());
  const bool is_stateful = encoding.name() == "ISO-2022-JP";
  const bool is_japanese = is_stateful || is_one_of(encoding.name(), {"EUC-JP", "Shift_JIS"});
  const bool is_chinese = is_one_of(encoding.name(), {"GBK", "gb18030"});
  if (is_japanese && converter) ucnv_setFallback(converter.get(), 1);
  for (size_t position = 0; position < text.size();) {
    char32_t code_point = next_code_point(text, position);
    if (code_point < 0x80 && !is_stateful) {
      on_bytes(text.substr(position - 1, 1));
      continue;
    }
    if (is_japanese && code_point == 0x2212) code_point = 0xFF0D;
    // Shifts and escapes would change how the bytes after them read.
    if (code_point == 0x0E || code_point == 0x0F || code_point == 0x1B) code_point = replacement_character;
    const bool is_private_use = code_point >= 0xE000 && code_point <= 0xF8FF;
    const bool is_excluded = is_chinese ? code_point == 0xE5E5 : is_private_use;
    if (!is_excluded && convert(converter.get(), code_point, on_bytes)) continue;
    convert(converter.get(), std::nullopt, on_bytes);
    on_unmappable(code_point);
  }
  convert(converter.get(), std::nullopt, on_bytes);
}

}  // namespace

void encode(std::string_view text, Encoding encoding, const OnBytes& on_bytes,
            const OnUnmappable& on_unmappable) {
  const std::string scalars = to_scalar_values(std::string(text));
  encoding = encoding.for_output();
  if (encoding == Encoding::utf8())
    on_bytes(scalars);
  else if (is_multi_byte(encoding))
    encode_multi_byte(scalars, encoding, on_bytes, on_unmappable);
  else if (is_ascii(scalars))
    on_bytes(text);
  else
    encode_single_byte(scalars, encoding, on_bytes, on_unmappable);
}

std::string encode(std::string_view text, Encoding encoding) {
  std::string bytes;
  encode(
      text, encoding, [&](std::string_view run) { bytes += run; },
      [&](char32_t code_point) { bytes += concat("&#", static_cast<uint32_t>(code_point), ';'); });
  return bytes;
}

}  // namespace skiff::url
