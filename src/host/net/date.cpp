#include "host/net/date.h"

#include "base/strings.h"

namespace skiff::net {
namespace {

bool is_delimiter(char c) {
  return c == '\t' || (c >= 0x20 && c <= 0x7E && c != ':' && !is_ascii_alphanumeric(c));
}

// Takes a run of digits of an allowed length from the front.
std::optional<int> take_number(std::string_view& token, size_t min_digits, size_t max_digits) {
  size_t digits = 0;
  while (digits < token.size() && is_ascii_digit(token[digits])) ++digits;
  if (digits < min_digits || digits > max_digits) return std::nullopt;
  const int64_t number = parse_integer(token.substr(0, digits)).value_or(0);
  token.remove_prefix(digits);
  return static_cast<int>(number);
}

std::optional<int> read_number(std::string_view token, size_t min_digits, size_t max_digits) {
  return take_number(token, min_digits, max_digits);
}

std::optional<std::array<int, 3>> read_time(std::string_view token) {
  std::array<int, 3> fields{};
  for (int& field : fields) {
    const auto number = take_number(token, 1, 2);
    if (!number) return std::nullopt;
    field = *number;
    if (&field == &fields.back()) break;
    if (!token.starts_with(':')) return std::nullopt;
    token.remove_prefix(1);
  }
  return fields;
}

std::optional<unsigned> read_month(std::string_view token) {
  constexpr std::string_view names = "janfebmaraprmayjunjulaugsepoctnovdec";
  for (size_t month = 0; month < 12; ++month)
    if (starts_with_ignoring_case(token, names.substr(month * 3, 3))) return month + 1;
  return std::nullopt;
}

// Fills a field that is still empty, and says whether it did.
template <class T>
bool claim(std::optional<T>& field, std::optional<T> value) {
  if (field || !value) return false;
  field = value;
  return true;
}

}  // namespace

UnixTime current_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

// https://www.rfc-editor.org/rfc/rfc6265#section-5.1.1
std::optional<UnixTime> parse_date(std::string_view text) {
  std::optional<std::array<int, 3>> time;
  std::optional<int> day;
  std::optional<unsigned> month;
  std::optional<int> year;
  while (!text.empty()) {
    const size_t length = std::ranges::find_if(text, is_delimiter) - text.begin();
    const std::string_view token = text.substr(0, length);
    text.remove_prefix(std::min(length + 1, text.size()));
    if (claim(time, read_time(token)) || claim(day, read_number(token, 1, 2)) ||
        claim(month, read_month(token)))
      continue;
    claim(year, read_number(token, 2, 4));
  }
  if (!time || !day || !month || !year) return std::nullopt;
  if (*year < 100) *year += *year >= 70 ? 1900 : 2000;

  namespace chrono = std::chrono;
  const chrono::year_month_day date{chrono::year(*year), chrono::month(*month), chrono::day(*day)};
  const auto [hour, minute, second] = *time;
  if (!date.ok() || *year < 1601 || hour > 23 || minute > 59 || second > 59) return std::nullopt;
  const auto days = static_cast<double>(chrono::sys_days(date).time_since_epoch().count());
  return (days * 86400) + (hour * 3600) + (minute * 60) + second;
}

}  // namespace skiff::net
