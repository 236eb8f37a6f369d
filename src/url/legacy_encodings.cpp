#include "url/legacy_encodings.h"

#include <unicode/ucnv.h>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::url {
namespace {

// Bytes 0xA0 to 0xFF. ICU does not ship this converter.
constexpr std::u16string_view iso_8859_16 =
    u"\u00A0\u0104\u0105\u0141\u20AC\u201E\u0160\u00A7\u0161\u00A9\u0218\u00AB\u0179\u00AD\u017A\u017B"
    u"\u00B0\u00B1\u010C\u0142\u017D\u201D\u00B6\u00B7\u017E\u010D\u0219\u00BB\u0152\u0153\u0178\u017C"
    u"\u00C0\u00C1\u00C2\u0102\u00C4\u0106\u00C6\u00C7\u00C8\u00C9\u00CA\u00CB\u00CC\u00CD\u00CE\u00CF"
    u"\u0110\u0143\u00D2\u00D3\u00D4\u0150\u00D6\u015A\u0170\u00D9\u00DA\u00DB\u00DC\u0118\u021A\u00DF"
    u"\u00E0\u00E1\u00E2\u0103\u00E4\u0107\u00E6\u00E7\u00E8\u00E9\u00EA\u00EB\u00EC\u00ED\u00EE\u00EF"
    u"\u0111\u0144\u00F2\u00F3\u00F4\u0151\u00F6\u015B\u0171\u00F9\u00FA\u00FB\u00FC\u0119\u021B\u00FF";

char16_t decode_byte(UConverter* converter, char byte) {
  std::array<char16_t, 2> units{};
  UErrorCode status = U_ZERO_ERROR;
  const int length = ucnv_toUChars(converter, units.data(), units.size(), &byte, 1, &status);
  return U_SUCCESS(status) && length == 1 ? units[0] : u'\uFFFD';
}

// Where the standard's indexes differ from ICU's tables.
void correct(std::string_view name, HighBytes& table) {
  const auto set = [&](size_t byte, char16_t code_point) { table[byte - 0x80] = code_point; };
  if (name == "KOI8-U") {
    set(0xAE, 0x045E);
    set(0xBE, 0x040E);
  } else if (name == "windows-1253") {
    set(0xAA, replacement_character);
  } else if (name == "windows-1255") {
    set(0xCA, 0x05BA);
  } else if (name == "windows-874") {
    for (const size_t byte : {0xDB, 0xDC, 0xDD, 0xDE, 0xFC, 0xFD, 0xFE, 0xFF})
      set(byte, replacement_character);
  }
}

}  // namespace

void CloseConverter::operator()(UConverter* converter) const { ucnv_close(converter); }

Converter open_converter(const char* icu_name) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(icu_name, &status));
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  ucnv_setFromUCallBack(converter.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

bool is_multi_byte(Encoding encoding) {
  return is_one_of(encoding.name(),
                   {"GBK", "gb18030", "Big5", "EUC-JP", "ISO-2022-JP", "Shift_JIS", "EUC-KR"});
}

HighBytes high_bytes_of(Encoding encoding) {
  HighBytes table{};
  const Converter converter = encoding.icu_name() ? open_converter(encoding.icu_name()) : nullptr;
  for (size_t index = 0; index < table.size(); ++index) {
    if (encoding == Encoding::x_user_defined())
      table[index] = static_cast<char16_t>(0xF780 + index);
    else if (!encoding.icu_name())
      table[index] = index < 0x20 ? static_cast<char16_t>(0x80 + index) : iso_8859_16[index - 0x20];
    else
      table[index] = decode_byte(converter.get(), static_cast<char>(0x80 + index));
  }
  correct(encoding.name(), table);
  return table;
}

}  // namespace skiff::url
