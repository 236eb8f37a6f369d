#include "observe/elements/generated_names.h"

#include <algorithm>

#include "base/strings.h"

namespace skiff::observe {
namespace {

// Styling libraries put these before a hash, and component libraries before a counter.
constexpr auto prefixes =
    std::to_array<std::string_view>({"css-", "sc-", "jsx-", "svelte-", "ng-tns-", "radix-", "headlessui-",
                                     "react-aria", "_r_", "_R_", ":", "«"});
constexpr auto counted_prefixes = std::to_array<std::string_view>(
    {"ember", "mui-", "mat-", "cdk-", "v-", "el-id-", "ui-id-", "ext-", "rc_"});

// Words change between letters and digits, or to upper case, far less often than hashes do.
bool is_hash(std::string_view word) {
  constexpr size_t min_length = 5;
  size_t changes = 0;
  for (size_t i = 1; i < word.size(); ++i)
    changes += is_ascii_digit(word[i]) != is_ascii_digit(word[i - 1]) ||
               (is_ascii_upper(word[i]) && is_ascii_lower(word[i - 1]));
  return word.size() >= min_length && changes >= 2 && changes * 4 >= word.size();
}

}  // namespace

bool looks_generated(std::string_view name) {
  const auto starts = [name](std::string_view prefix) { return name.starts_with(prefix); };
  if (std::ranges::any_of(prefixes, starts)) return true;
  if (std::ranges::any_of(counted_prefixes, starts) && is_ascii_digit(name.back())) return true;
  const std::string words = replace_all(name, "_", "-");
  return std::ranges::any_of(split(words, '-'), is_hash);
}

}  // namespace skiff::observe
