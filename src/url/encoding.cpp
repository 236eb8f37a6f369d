#include "url/encoding.h"

#include <array>

#include "base/strings.h"

namespace skiff::url {
namespace {

struct EncodingInfo {
  std::string_view name;
  const char* icu_name;
  // Besides the name.
  std::string_view labels;
};

// The first six are in the order of Encoding's named constructors.
constexpr auto encodings = std::to_array<EncodingInfo>({
    {"UTF-8", nullptr, "unicode-1-1-utf-8 unicode11utf8 unicode20utf8 utf8 x-unicode20utf8"},
    {"UTF-16BE", nullptr, "unicodefffe"},
    {"UTF-16LE", nullptr, "csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff utf-16"},
    {"replacement", nullptr, "csiso2022kr hz-gb-2312 iso-2022-cn iso-2022-cn-ext iso-2022-kr"},
    {"x-user-defined", nullptr, ""},
    {"windows-1252", "windows-1252",
     "ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591 "
     "iso_8859-1 "
     "iso_8859-1:1987 l1 latin1 us-ascii x-cp1252"},
    {"IBM866", "ibm866", "866 cp866 csibm866"},
    {"ISO-8859-2", "iso-8859-2",
     "csisolatin2 iso-ir-101 iso8859-2 iso88592 iso_8859-2 iso_8859-2:1987 l2 latin2"},
    {"ISO-8859-3", "iso-8859-3",
     "csisolatin3 iso-ir-109 iso8859-3 iso88593 iso_8859-3 iso_8859-3:1988 l3 latin3"},
    {"ISO-8859-4", "iso-8859-4",
     "csisolatin4 iso-ir-110 iso8859-4 iso88594 iso_8859-4 iso_8859-4:1988 l4 latin4"},
    {"ISO-8859-5", "iso-8859-5",
     "csisolatincyrillic cyrillic iso-ir-144 iso8859-5 iso88595 iso_8859-5 iso_8859-5:1988"},
    {"ISO-8859-6", "iso-8859-6",
     "arabic asmo-708 csiso88596e csiso88596i csisolatinarabic ecma-114 iso-8859-6-e iso-8859-6-i iso-ir-127 "
     "iso8859-6 iso88596 iso_8859-6 iso_8859-6:1987"},
    {"ISO-8859-7", "iso-8859-7",
     "csisolatingreek ecma-118 elot_928 greek greek8 iso-ir-126 iso8859-7 iso88597 iso_8859-7 "
     "iso_8859-7:1987 "
     "sun_eu_greek"},
    {"ISO-8859-8", "iso-8859-8",
     "csiso88598e csisolatinhebrew hebrew iso-8859-8-e iso-ir-138 iso8859-8 iso88598 iso_8859-8 "
     "iso_8859-8:1988 "
     "visual"},
    {"ISO-8859-8-I", "iso-8859-8", "csiso88598i logical"},
    {"ISO-8859-10", "iso-8859-10", "csisolatin6 iso-ir-157 iso8859-10 iso885910 l6 latin6"},
    {"ISO-8859-13", "iso-8859-13", "iso8859-13 iso885913"},
    {"ISO-8859-14", "iso-8859-14", "iso8859-14 iso885914"},
    {"ISO-8859-15", "iso-8859-15", "csisolatin9 iso8859-15 iso885915 iso_8859-15 l9"},
    {"ISO-8859-16", nullptr, ""},
    {"KOI8-R", "koi8-r", "cskoi8r koi koi8 koi8_r"},
    {"KOI8-U", "koi8-u", "koi8-ru"},
    {"macintosh", "macintosh", "csmacintosh mac x-mac-roman"},
    {"windows-874", "windows-874", "dos-874 iso-8859-11 iso8859-11 iso885911 tis-620"},
    {"windows-1250", "windows-1250", "cp1250 x-cp1250"},
    {"windows-1251", "windows-1251", "cp1251 x-cp1251"},
    {"windows-1253", "windows-1253", "cp1253 x-cp1253"},
    {"windows-1254", "windows-1254",
     "cp1254 csisolatin5 iso-8859-9 iso-ir-148 iso8859-9 iso88599 iso_8859-9 iso_8859-9:1989 l5 latin5 "
     "x-cp1254"},
    {"windows-1255", "windows-1255", "cp1255 x-cp1255"},
    {"windows-1256", "windows-1256", "cp1256 x-cp1256"},
    {"windows-1257", "windows-1257", "cp1257 x-cp1257"},
    {"windows-1258", "windows-1258", "cp1258 x-cp1258"},
    {"x-mac-cyrillic", "x-mac-cyrillic", "x-mac-ukrainian"},
    {"GBK", "windows-936", "chinese csgb2312 csiso58gb231280 gb2312 gb_2312 gb_2312-80 iso-ir-58 x-gbk"},
    {"gb18030", "gb18030", ""},
    {"Big5", "windows-950", "big5-hkscs cn-big5 csbig5 x-x-big5"},
    {"EUC-JP", "euc-jp", "cseucpkdfmtjapanese x-euc-jp"},
    {"ISO-2022-JP", "iso-2022-jp", "csiso2022jp"},
    {"Shift_JIS", "windows-31j", "csshiftjis ms932 ms_kanji shift-jis sjis windows-31j x-sjis"},
    {"EUC-KR", "windows-949",
     "cseuckr csksc56011987 iso-ir-149 korean ks_c_5601-1987 ks_c_5601-1989 ksc5601 ksc_5601 windows-949"},
});

}  // namespace

std::optional<Encoding> Encoding::for_label(std::string_view label) {
  const std::string wanted = to_ascii_lower(trim(label));
  if (wanted.empty()) return std::nullopt;
  for (size_t index = 0; index < encodings.size(); ++index) {
    if (equals_ignoring_case(encodings[index].name, wanted) || has_token(encodings[index].labels, wanted))
      return Encoding(static_cast<uint8_t>(index));
  }
  return std::nullopt;
}

std::optional<Encoding> Encoding::for_byte_order_mark(std::string_view bytes) {
  for (const Encoding encoding : {utf8(), utf16be(), utf16le()})
    if (bytes.starts_with(encoding.byte_order_mark())) return encoding;
  return std::nullopt;
}

std::string_view Encoding::byte_order_mark() const {
  if (*this == utf8()) return "\xEF\xBB\xBF";
  if (*this == utf16be()) return "\xFE\xFF";
  if (*this == utf16le()) return "\xFF\xFE";
  return {};
}

std::string_view Encoding::name() const { return encodings[index_].name; }
const char* Encoding::icu_name() const { return encodings[index_].icu_name; }

}  // namespace skiff::url
