#include "engine/web/html/elements/microsyntaxes.h"

#include <charconv>

#include "base/strings.h"

namespace skiff::web {

namespace {

size_t skip_digits(std::string_view text, size_t position) {
  while (position < text.size() && is_ascii_digit(text[position])) ++position;
  return position;
}

// How much of the text has the form of a valid floating-point number.
size_t number_length(std::string_view text) {
  const size_t start = text.starts_with('-') ? 1 : 0;
  size_t end = skip_digits(text, start);
  if (text.substr(end).starts_with('.') && skip_digits(text, end + 1) > end + 1)
    end = skip_digits(text, end + 1);
  if (end == start) return 0;
  if (end == text.size() || to_ascii_lower(text[end]) != 'e') return end;
  const std::string_view rest = text.substr(end + 1);
  const size_t exponent = end + (rest.starts_with('-') || rest.starts_with('+') ? 2 : 1);
  return skip_digits(text, exponent) > exponent ? skip_digits(text, exponent) : end;
}

std::string_view without_leading_plus(std::string_view text) {
  text = trim(text);
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

}  // namespace

std::optional<int64_t> parse_html_integer(std::string_view text) {
  text = without_leading_plus(text);
  int64_t value = 0;
  const std::errc error = std::from_chars(text.data(), text.data() + text.size(), value).ec;
  if (error == std::errc::result_out_of_range) return text.starts_with('-') ? INT64_MIN : INT64_MAX;
  return error == std::errc() ? std::optional(value) : std::nullopt;
}

std::optional<double> parse_html_number(std::string_view text) {
  text = without_leading_plus(text);
  return parse_valid_number(text.substr(0, number_length(text)));
}

std::optional<double> parse_valid_number(std::string_view text) {
  double value = 0;
  if (number_length(text) != text.size() ||
      std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc())
    return std::nullopt;
  return value == 0 ? 0 : value;
}

}  // namespace skiff::web
