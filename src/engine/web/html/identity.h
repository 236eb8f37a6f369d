#pragma once

#include <string>
#include <vector>

namespace skiff::web {

// What clients have told `navigator` to say, for every page and worker of the process. Empty is no override.
struct Identity {
  // Any thread may call this.
  static Identity current();
  // Of several owners' overrides, the latest counts.
  static void set_for(const void* owner, Identity identity);
  static void forget(const void* owner);

  std::string user_agent;
  std::string platform;
  std::vector<std::string> languages;
  bool is_offline = false;
};

}  // namespace skiff::web
