#pragma once

#include <map>

#include "base/json.h"

namespace skiff::browser {

// What clients have allowed a context's pages. Nobody is ever asked, so the rest keep their defaults.
// An empty origin stands for all, and `owner` is the session with which a rule ends.
class Permissions {
 public:
  // `types` are CDP's PermissionType values. All others are denied.
  Result<void> grant_only(const std::string& owner, const std::string& origin, const Json& types);
  // `name` is the web's.
  Result<void> set(const std::string& owner, const std::string& origin, std::string_view name,
                   const std::string& state);
  // Whether it had any.
  bool forget_rules_of(const std::string& owner);

  // The service `permissions.query`.
  Result<Json> query(const Json& params) const;

 private:
  struct Rule {
    std::string owner;
    std::string state;
  };

  // By origin and CDP's type.
  std::map<std::pair<std::string, std::string_view>, Rule> rules_;
};

}  // namespace skiff::browser
