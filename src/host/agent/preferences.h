#pragma once

#include <array>

#include "base/json.h"

namespace skiff::agent {

inline constexpr std::array<std::string_view, 3> verbosities{"low", "medium", "high"};
inline constexpr std::array<std::string_view, 5> search_engines{"auto", "brave", "tavily", "exa", "keenable"};

// "$<variable>/skiff/<name>", where the variable defaults to `fallback` in the home folder.
std::string user_file(const std::string& variable, std::string_view fallback, std::string_view name);

// The REPL's remembered choices, in agent.json.
class Preferences {
 public:
  // A file that cannot be read is reported, and counts as empty.
  static Preferences load();

  const Json& values() const { return values_; }
  // Writes these members, and keeps the others.
  Result<void> remember(const Json& changes);

 private:
  Result<Json> read() const;

  std::string path_;
  Json values_;
};

}  // namespace skiff::agent
