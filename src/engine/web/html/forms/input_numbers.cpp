#include "engine/web/html/forms/input_numbers.h"

#include <chrono>

#include "base/strings.h"
#include "engine/web/html/elements/microsyntaxes.h"

namespace skiff::web {

namespace {

constexpr int64_t ms_per_day = 86'400'000;
constexpr int64_t last_year = 275'760;
// std::chrono's years end at 32767, so dates are shifted by whole cycles of the calendar.
constexpr int64_t years_per_cycle = 400;
constexpr int64_t days_per_cycle = 146'097;

int64_t floor_divide(int64_t a, int64_t b) { return (a / b) - (a % b < 0 ? 1 : 0); }

std::optional<int64_t> to_days(int64_t year, int64_t month, int64_t day) {
  const std::chrono::year_month_day date(std::chrono::year(static_cast<int>(year % years_per_cycle)),
                                         std::chrono::month(month), std::chrono::day(day));
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count() + (year / years_per_cycle * days_per_cycle);
}

struct CivilDate {
  int64_t year;
  unsigned month;
  unsigned day;
};

CivilDate from_days(int64_t days) {
  const int64_t cycles = floor_divide(days, days_per_cycle);
  const std::chrono::year_month_day date{
      std::chrono::sys_days(std::chrono::days(days - (cycles * days_per_cycle)))};
  return {static_cast<int>(date.year()) + (cycles * years_per_cycle), static_cast<unsigned>(date.month()),
          static_cast<unsigned>(date.day())};
}

// Day 0 was a Thursday.
int64_t monday_of(int64_t days) { return (floor_divide(days + 3, 7) * 7) - 3; }
int64_t first_monday(int64_t year) { return monday_of(to_days(year, 1, 4).value_or(0)); }

// Any mismatch makes the final result empty.
class DateReader {
 public:
  explicit DateReader(std::string_view text) : rest_(text) {}

  std::optional<double> read(InputType type) {
    const int64_t number = read_fields(type);
    return is_valid_ && rest_.empty() ? std::optional(static_cast<double>(number)) : std::nullopt;
  }

 private:
  int64_t read_fields(InputType type) {
    if (type == InputType::Time) return time();
    const int64_t year = digits(4, 12, 1, last_year);
    if (type == InputType::Week) {
      const int64_t monday = first_monday(year) + ((field("-W", 1, 53) - 1) * 7);
      is_valid_ &= monday < first_monday(year + 1);
      return monday * ms_per_day;
    }
    const int64_t month = field("-", 1, 12);
    if (type == InputType::Month) return ((year - 1970) * 12) + month - 1;
    const std::optional<int64_t> days = to_days(year, month, field("-", 1, 31));
    is_valid_ &= days.has_value() && (type == InputType::Date || skip("T") || skip(" "));
    return (days.value_or(0) * ms_per_day) + (type == InputType::Date ? 0 : time());
  }

  int64_t time() {
    const int64_t hours = field("", 0, 23);
    int64_t ms = ((hours * 60) + field(":", 0, 59)) * 60'000;
    if (!skip(":")) return ms;
    ms += field("", 0, 59) * 1000;
    if (!skip(".")) return ms;
    const size_t places = rest_.size();
    int64_t fraction = digits(1, 3, 0, 999);
    for (size_t place = places; place < 3; ++place) fraction *= 10;
    return ms + fraction;
  }

  bool skip(std::string_view literal) {
    if (!rest_.starts_with(literal)) return false;
    rest_.remove_prefix(literal.size());
    return true;
  }

  int64_t field(std::string_view separator, int64_t low, int64_t high) {
    is_valid_ &= skip(separator);
    return digits(2, 2, low, high);
  }

  int64_t digits(size_t fewest, size_t most, int64_t low, int64_t high) {
    int64_t number = 0;
    size_t count = 0;
    for (; count < most && count < rest_.size() && is_ascii_digit(rest_[count]); ++count)
      number = (number * 10) + (rest_[count] - '0');
    rest_.remove_prefix(count);
    is_valid_ &= count >= fewest && number >= low && number <= high;
    return std::clamp(number, low, high);
  }

  std::string_view rest_;
  bool is_valid_ = true;
};

std::string padded(int64_t number, size_t width = 2) {
  const std::string text = std::to_string(number);
  return std::string(width - std::min(width, text.size()), '0') + text;
}

std::string format_time(int64_t ms) {
  std::string text = concat(padded(ms / 3'600'000), ':', padded(ms / 60'000 % 60));
  if (ms % 60'000 != 0) text += concat(':', padded(ms / 1000 % 60));
  if (ms % 1000 != 0) text += concat('.', padded(ms % 1000, 3));
  while (ms % 1000 != 0 && text.ends_with('0')) text.pop_back();
  return text;
}

std::string with_year(int64_t year, const std::string& rest) {
  return year < 1 || year > last_year ? "" : padded(year, 4) + rest;
}

}  // namespace

std::optional<double> input_value_to_number(InputType type, std::string_view text) {
  if (type == InputType::Number || type == InputType::Range) return parse_valid_number(text);
  return is_numeric(type) ? DateReader(text).read(type) : std::nullopt;
}

std::string number_to_input_value(InputType type, double number) {
  if (!std::isfinite(number)) return "";
  if (type == InputType::Number || type == InputType::Range) return format_number(number);
  if (type == InputType::Time) number = std::fmod(number, ms_per_day);
  if (std::abs(number) > 1e16) return "";

  const auto whole = static_cast<int64_t>(std::floor(number));
  if (type == InputType::Month) {
    const int64_t years = floor_divide(whole, 12);
    return with_year(1970 + years, concat('-', padded(whole - (years * 12) + 1)));
  }
  const int64_t days = floor_divide(whole, ms_per_day);
  const std::string time = format_time(whole - (days * ms_per_day));
  if (type == InputType::Time) return time;
  if (type == InputType::Week) {
    const int64_t year = from_days(monday_of(days) + 3).year;
    return with_year(year, concat("-W", padded(((days - first_monday(year)) / 7) + 1)));
  }
  const CivilDate date = from_days(days);
  return with_year(date.year, concat('-', padded(date.month), '-', padded(date.day),
                                     type == InputType::Date ? "" : "T" + time));
}

}  // namespace skiff::web
