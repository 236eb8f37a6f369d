#include "base/strings.h"

#include <simdutf.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace skiff {

std::string to_ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_ascii_lower(c);
  return lower;
}

std::string to_ascii_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = to_ascii_upper(c);
  return upper;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return to_ascii_lower(x) == to_ascii_lower(y); });
}

bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
  return equals_ignoring_case(text.substr(0, prefix.size()), prefix);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_ascii_whitespace(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_ascii_whitespace(text.back())) text.remove_suffix(1);
  return text;
}

std::string strip_and_collapse_whitespace(std::string_view text) {
  return join(split_on_whitespace(text), " ");
}

namespace {

// Takes the first token off `text`; empty when there is none.
std::string_view take_token(std::string_view& text) {
  size_t start = 0;
  while (start < text.size() && is_ascii_whitespace(text[start])) ++start;
  size_t end = start;
  while (end < text.size() && !is_ascii_whitespace(text[end])) ++end;
  const std::string_view token = text.substr(start, end - start);
  text.remove_prefix(end);
  return token;
}

}  // namespace

std::vector<std::string_view> split_on_whitespace(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (auto token = take_token(text); !token.empty(); token = take_token(text)) tokens.push_back(token);
  return tokens;
}

bool has_token(std::string_view whitespace_separated, std::string_view token) {
  for (auto next = take_token(whitespace_separated); !next.empty(); next = take_token(whitespace_separated))
    if (next == token) return true;
  return false;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  if (from.empty()) return std::string(text);
  std::string replaced;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::optional<int64_t> parse_integer(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

std::string format_number(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  if (number == 0) return "0";
  std::array<char, 32> buffer{};
  const auto written =
      std::to_chars(buffer.begin(), buffer.end(), std::abs(number), std::chars_format::scientific);
  const std::string_view scientific(buffer.begin(), written.ptr);
  const size_t e = scientific.find('e');
  std::string digits = replace_all(scientific.substr(0, e), ".", "");
  const auto exponent = static_cast<int>(std::strtol(&buffer.at(e + 1), nullptr, 10));
  const auto count = static_cast<int>(digits.size());

  if (exponent >= 21 || exponent < -6) {
    if (count > 1) digits.insert(1, ".");
    digits += concat(exponent > 0 ? "e+" : "e", exponent);
  } else if (exponent < 0) {
    digits.insert(0, "0." + std::string(-exponent - 1, '0'));
  } else if (exponent + 1 >= count) {
    digits.append(exponent + 1 - count, '0');
  } else {
    digits.insert(exponent + 1, ".");
  }
  return number < 0 ? "-" + digits : digits;
}

std::string base64_encode(std::string_view bytes) {
  std::string text(simdutf::base64_length_from_binary(bytes.size()), '\0');
  text.resize(simdutf::binary_to_base64(bytes.data(), bytes.size(), text.data()));
  return text;
}

std::optional<std::string> base64_decode(std::string_view text) {
  std::string bytes(simdutf::maximal_binary_length_from_base64(text.data(), text.size()), '\0');
  const simdutf::result decoded = simdutf::base64_to_binary(text.data(), text.size(), bytes.data());
  if (decoded.error != simdutf::SUCCESS) return std::nullopt;
  bytes.resize(decoded.count);
  return bytes;
}

}  // namespace skiff
