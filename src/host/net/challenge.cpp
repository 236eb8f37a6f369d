#include "host/net/challenge.h"

#include "base/strings.h"

namespace skiff::net {
namespace {

std::string realm_in(std::string_view challenge) {
  constexpr std::string_view key = "realm=";
  const size_t start = to_ascii_lower(challenge).find(key);
  if (start == std::string::npos) return {};
  const std::string_view rest = challenge.substr(start + key.size());
  if (!rest.starts_with('"')) return std::string(rest.substr(0, rest.find_first_of(", ")));
  std::string realm;
  for (size_t i = 1; i < rest.size() && rest[i] != '"'; ++i)
    realm += rest[rest[i] == '\\' && i + 1 < rest.size() ? ++i : i];
  return realm;
}

}  // namespace

std::optional<Challenge> challenge_in(const Response& response) {
  if (response.status != 401) return std::nullopt;
  for (const std::string_view scheme : {"Digest", "Basic"})
    for (const auto& [name, value] : response.headers)
      if (equals_ignoring_case(name, "WWW-Authenticate") && starts_with_ignoring_case(value, scheme))
        return Challenge{scheme == "Digest", realm_in(value)};
  return std::nullopt;
}

}  // namespace skiff::net
