#include "url/percent_encoding.h"

#include <array>

#include "base/strings.h"
#include "base/unicode.h"

namespace skiff::url {
namespace {

constexpr unsigned bit_of(EncodeSet set) { return 1U << std::to_underlying(set); }

// For each byte, one bit per set that holds it.
constexpr std::array<uint8_t, 256> sets_of_byte = [] {
  std::array<uint8_t, 256> sets{};
  const auto define = [&sets](EncodeSet set, EncodeSet base, std::string_view more) {
    for (size_t byte = 0; byte < sets.size(); ++byte) {
      if (byte < 0x20 || byte > 0x7E || (sets[byte] & bit_of(base)) || more.contains(static_cast<char>(byte)))
        sets[byte] |= bit_of(set);
    }
  };
  using enum EncodeSet;
  define(C0Control, C0Control, "");
  define(Fragment, C0Control, " \"<>`");
  define(Query, C0Control, " \"#<>");
  define(SpecialQuery, Query, "'");
  define(Path, Query, "?^`{}");
  define(Userinfo, Path, "/:;=@[\\]|");
  define(Component, Userinfo, "$%&+,");
  define(Form, Component, "!'()~");
  return sets;
}();

std::string decode_form_text(std::string_view bytes) {
  return decode_utf8(percent_decode(replace_all(bytes, "+", " ")));
}

}  // namespace

void append_percent_encoded(std::string& out, std::string_view bytes, EncodeSet set) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  size_t copied = 0;
  for (size_t index = 0; index < bytes.size(); ++index) {
    const auto byte = static_cast<uint8_t>(bytes[index]);
    if (!(sets_of_byte[byte] & bit_of(set))) continue;
    out += bytes.substr(copied, index - copied);
    copied = index + 1;
    if (byte == ' ' && set == EncodeSet::Form)
      out += '+';
    else
      out += {'%', digits[byte / 16], digits[byte % 16]};
  }
  out += bytes.substr(copied);
}

std::string percent_encode(std::string_view text, EncodeSet set, Encoding encoding) {
  std::string out;
  encode(
      text, encoding, [&](std::string_view bytes) { append_percent_encoded(out, bytes, set); },
      [&](char32_t code_point) { out += concat("%26%23", static_cast<uint32_t>(code_point), "%3B"); });
  return out;
}

std::string percent_decode(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '%' && index + 2 < text.size() && is_ascii_hex_digit(text[index + 1]) &&
        is_ascii_hex_digit(text[index + 2])) {
      bytes += static_cast<char>((hex_digit_value(text[index + 1]) * 16) + hex_digit_value(text[index + 2]));
      index += 2;
    } else {
      bytes += text[index];
    }
  }
  return bytes;
}

FormPairs parse_form_urlencoded(std::string_view bytes) {
  FormPairs pairs;
  for (const std::string_view pair : split(bytes, '&')) {
    if (pair.empty()) continue;
    const size_t equals = pair.find('=');
    pairs.emplace_back(decode_form_text(pair.substr(0, equals)),
                       equals == std::string_view::npos ? "" : decode_form_text(pair.substr(equals + 1)));
  }
  return pairs;
}

std::string serialize_form_urlencoded(const FormPairs& pairs, Encoding encoding) {
  std::string out;
  for (const auto& [name, value] : pairs) {
    if (!out.empty()) out += '&';
    out += concat(percent_encode(name, EncodeSet::Form, encoding), '=',
                  percent_encode(value, EncodeSet::Form, encoding));
  }
  return out;
}

}  // namespace skiff::url
