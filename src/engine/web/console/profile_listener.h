#pragma once

#include <string>
#include <vector>

namespace skiff::web {

// Hears console.profile() and console.profileEnd() on its thread, inside the calling realm.
class ProfileListener {
 public:
  static inline thread_local std::vector<ProfileListener*> all;

  virtual void start_profile(const std::string& title) = 0;
  virtual void end_profile(const std::string& title) = 0;

 protected:
  ~ProfileListener() = default;
};

}  // namespace skiff::web
