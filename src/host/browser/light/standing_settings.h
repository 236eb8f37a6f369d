#pragma once

#include <vector>

#include "base/json.h"

namespace skiff::browser {

// The commands by which sessions have set a tab up, in an order that sets a fresh process up alike.
class StandingSettings {
 public:
  struct Setting {
    std::string session;
    std::string method;
    Json params;
  };

  static bool is_setting(std::string_view method);
  // For a setting that has succeeded.
  void remember(Setting setting);
  void forget(const std::string& session);

  const std::vector<Setting>& all() const { return settings_; }
  bool has_enabled(const std::string& session, std::string_view domain) const;
  // A trace or a profile, which only its process holds.
  bool is_recording() const;

 private:
  void erase(const std::string& session, std::string_view method);

  std::vector<Setting> settings_;
};

}  // namespace skiff::browser
