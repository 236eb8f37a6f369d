#include "url/host.h"

#include <arpa/inet.h>
#include <unicode/uidna.h>

#include <array>
#include <charconv>

#include "base/strings.h"
#include "base/unicode.h"
#include "url/percent_encoding.h"

namespace skiff::url {
namespace {

constexpr bool is_forbidden_in_host(char c) {
  switch (c) {
    case '\0':
    case '\t':
    case '\n':
    case '\r':
    case ' ':
    case '#':
    case '/':
    case ':':
    case '<':
    case '>':
    case '?':
    case '@':
    case '[':
    case '\\':
    case ']':
    case '^':
    case '|': return true;
    default: return false;
  }
}

constexpr bool is_forbidden_in_domain(char c) {
  return is_forbidden_in_host(c) || static_cast<uint8_t>(c) < 0x20 || c == '%' || c == 0x7F;
}

// Saturates above 32 bits. https://url.spec.whatwg.org/#ipv4-number-parser
std::optional<uint64_t> parse_ipv4_number(std::string_view text) {
  if (text.empty()) return std::nullopt;
  int radix = text.front() == '0' ? 8 : 10;
  if (text.starts_with("0x")) {
    radix = 16;
    text.remove_prefix(2);
  }
  uint64_t number = 0;
  for (const char digit : text) {
    if (!is_ascii_hex_digit(digit) || hex_digit_value(digit) >= radix) return std::nullopt;
    number = std::min<uint64_t>((number * radix) + hex_digit_value(digit), uint64_t{UINT32_MAX} + 1);
  }
  return number;
}

bool ends_in_number(std::string_view domain) {
  if (domain.ends_with('.')) domain.remove_suffix(1);
  const std::string_view last = domain.substr(domain.rfind('.') + 1);
  return !last.empty() && (std::ranges::all_of(last, is_ascii_digit) || parse_ipv4_number(last));
}

// https://url.spec.whatwg.org/#concept-ipv4-parser
std::optional<std::string> parse_ipv4(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  const std::vector<std::string_view> parts = split(text, '.');
  if (parts.size() > 4) return std::nullopt;
  uint64_t address = 0;
  for (size_t index = 0; index < parts.size(); ++index) {
    const size_t bits = index + 1 == parts.size() ? 32 - (8 * index) : 8;
    const std::optional<uint64_t> number = parse_ipv4_number(parts[index]);
    if (!number || *number >> bits) return std::nullopt;
    address = (address << bits) | *number;
  }
  return concat(address >> 24U, '.', (address >> 16U) % 256, '.', (address >> 8U) % 256, '.', address % 256);
}

using Ipv6 = std::array<uint16_t, 8>;

// https://url.spec.whatwg.org/#concept-ipv6-serializer
std::string serialize_ipv6(const Ipv6& pieces) {
  size_t gap_start = pieces.size();
  size_t gap_length = 1;
  for (size_t index = 0, run = 0; index < pieces.size(); ++index) {
    run = pieces[index] == 0 ? run + 1 : 0;
    if (run <= gap_length) continue;
    gap_length = run;
    gap_start = index + 1 - run;
  }
  std::string text = "[";
  for (size_t index = 0; index < pieces.size(); ++index) {
    if (index == gap_start) {
      text += index == 0 ? "::" : ":";
      index += gap_length - 1;
      continue;
    }
    std::array<char, 4> digits{};
    text.append(digits.begin(), std::to_chars(digits.begin(), digits.end(), ntohs(pieces[index]), 16).ptr);
    if (index != pieces.size() - 1) text += ':';
  }
  return text + ']';
}

std::optional<std::string> parse_ipv6(std::string_view text) {
  Ipv6 pieces{};
  if (text.contains('\0') || inet_pton(AF_INET6, std::string(text).c_str(), pieces.data()) != 1)
    return std::nullopt;
  return serialize_ipv6(pieces);
}

// https://url.spec.whatwg.org/#concept-domain-to-ascii
std::optional<std::string> domain_to_ascii(std::string_view domain) {
  if (is_ascii(domain)) return to_ascii_lower(domain);

  constexpr uint32_t options = UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII;
  constexpr uint32_t tolerated = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                 UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                 UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  constexpr size_t longest_domain = 1 << 16;
  UErrorCode status = U_ZERO_ERROR;
  static const UIDNA* const idna = uidna_openUTS46(options, &status);
  if (!idna || domain.size() > longest_domain) return std::nullopt;

  std::string ascii(256, '\0');
  UIDNAInfo info = UIDNA_INFO_INITIALIZER;
  do {
    status = U_ZERO_ERROR;
    ascii.resize(uidna_nameToASCII_UTF8(idna, domain.data(), static_cast<int>(domain.size()), ascii.data(),
                                        static_cast<int>(ascii.size()), &info, &status));
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  if (U_FAILURE(status) || (info.errors & ~tolerated)) return std::nullopt;
  return ascii;
}

}  // namespace

std::optional<std::string> parse_host(std::string_view input, bool is_opaque) {
  if (input.starts_with('['))
    return input.ends_with(']') ? parse_ipv6(input.substr(1, input.size() - 2)) : std::nullopt;
  if (is_opaque) {
    if (std::ranges::any_of(input, is_forbidden_in_host)) return std::nullopt;
    return percent_encode(input, EncodeSet::C0Control);
  }
  std::optional<std::string> domain =
      input.contains('%') ? domain_to_ascii(decode_utf8(percent_decode(input))) : domain_to_ascii(input);
  if (!domain || domain->empty() || std::ranges::any_of(*domain, is_forbidden_in_domain)) return std::nullopt;
  if (ends_in_number(*domain)) return parse_ipv4(*domain);
  return domain;
}

bool is_ip_address(std::string_view host) { return host.starts_with('[') || ends_in_number(host); }

bool is_loopback_host(std::string_view host) {
  if (is_ip_address(host)) return host == "[::1]" || host.starts_with("127.");
  if (host.ends_with('.')) host.remove_suffix(1);
  return host == "localhost" || host.ends_with(".localhost");
}

}  // namespace skiff::url
