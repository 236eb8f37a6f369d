#include "observe/items/credentials.h"

#include <algorithm>

#include "base/strings.h"

namespace skiff::observe {
namespace {

// "userPIN2" and "APIKey" give "user pin" and "api key".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (size_t i = 0; i < name.size(); ++i) {
    if (!is_ascii_alpha(name[i])) continue;
    const bool follows_letter = i > 0 && is_ascii_alpha(name[i - 1]);
    const bool precedes_lower = i + 1 < name.size() && is_ascii_lower(name[i + 1]);
    if (!follows_letter || (is_ascii_upper(name[i]) && (is_ascii_lower(name[i - 1]) || precedes_lower)))
      words.emplace_back();
    words.back() += to_ascii_lower(name[i]);
  }
  return words;
}

bool names_credential(std::string_view name) {
  constexpr std::string_view singles = "password passwd passcode pin ssn iban otp secret token cvv cvc";
  constexpr std::string_view pairs = "onetime cardnumber apikey ccexp ccname";
  const std::vector<std::string> words = words_of(name);
  for (size_t i = 0; i < words.size(); ++i)
    if (has_token(singles, words[i]) || has_token(pairs, words[i]) ||
        (i > 0 && has_token(pairs, words[i - 1] + words[i])))
      return true;
  return false;
}

}  // namespace

bool asks_for_credential(const std::function<std::string_view(std::string_view name)>& attribute) {
  const std::string autocomplete = to_ascii_lower(attribute("autocomplete"));
  const auto is_credential_hint = [](std::string_view hint) {
    return hint.starts_with("cc-exp") || is_one_of(hint, {"current-password", "new-password", "one-time-code",
                                                          "cc-number", "cc-csc", "cc-name"});
  };
  return equals_ignoring_case(attribute("type"), "password") ||
         std::ranges::any_of(split_on_whitespace(autocomplete), is_credential_hint) ||
         names_credential(attribute("name")) || names_credential(attribute("id"));
}

}  // namespace skiff::observe
