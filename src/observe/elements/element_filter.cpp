#include "observe/elements/element_filter.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <chrono>
#include <memory>

#include "base/strings.h"

namespace skiff::observe {
namespace {

using Pattern = std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)>;

// The host's one thread does the matching. PCRE2's own limit starts afresh for each name and each place in
// it.
constexpr std::chrono::seconds max_regex_time(1);

struct Budget {
  // PCRE2 calls this at each step of a match.
  static int spend(pcre2_callout_block*, void* data) {
    auto& budget = *static_cast<Budget*>(data);
    const bool is_spent = ++budget.steps % 1024 == 0 && std::chrono::steady_clock::now() > budget.deadline;
    return is_spent ? PCRE2_ERROR_MATCHLIMIT : 0;
  }

  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::now() + max_regex_time;
  size_t steps = 0;
};

PCRE2_SPTR bytes_of(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string error_text(int code) {
  std::array<PCRE2_UCHAR, 256> buffer{};
  pcre2_get_error_message(code, buffer.data(), buffer.size());
  return reinterpret_cast<const char*>(buffer.data());
}

// Text such as "/usr/local" has no valid flags, and is searched for as it is.
Result<Pattern> compile(std::string_view name) {
  uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_CASELESS;
  const size_t close = name.rfind('/');
  std::string_view source = name;
  if (name.starts_with('/') && close > 1 &&
      name.find_first_not_of("imsu", close + 1) == std::string_view::npos) {
    const std::string_view flags = name.substr(close);
    options |= PCRE2_UCP | PCRE2_AUTO_CALLOUT | (flags.contains('m') ? PCRE2_MULTILINE : 0) |
               (flags.contains('s') ? PCRE2_DOTALL : 0);
    source = name.substr(1, close - 1);
  } else {
    options |= PCRE2_LITERAL;
  }
  int code = 0;
  PCRE2_SIZE offset = 0;
  Pattern pattern(pcre2_compile(bytes_of(source), source.size(), options, &code, &offset, nullptr),
                  pcre2_code_free);
  if (!pattern) return fail(concat("invalid regex ", name, ": ", error_text(code), " at offset ", offset));
  return pattern;
}

}  // namespace

Result<Json> filter_elements(const Json& elements, std::string_view role, std::string_view name) {
  const Pattern pattern = TRY(compile(name));
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const std::unique_ptr<pcre2_match_context, decltype(&pcre2_match_context_free)> context(
      pcre2_match_context_create(nullptr), pcre2_match_context_free);
  Budget budget;
  pcre2_set_callout(context.get(), Budget::spend, &budget);
  if (equals_ignoring_case(role, "img")) role = "image";
  Json found = Json::array();
  for (const Json& element : elements.items()) {
    if (!role.empty() && !equals_ignoring_case(element["role"].string(), role)) continue;
    const std::string& text = element["name"].string();
    const int result =
        pcre2_match(pattern.get(), bytes_of(text), text.size(), 0, 0, match.get(), context.get());
    if (result == PCRE2_ERROR_MATCHLIMIT)
      return fail(concat("regex ", name, " takes too long; write one that backtracks less"));
    if (result < PCRE2_ERROR_NOMATCH) return fail(concat("regex ", name, " failed: ", error_text(result)));
    if (result >= 0) found.push(element);
  }
  return found;
}

}  // namespace skiff::observe
