#pragma once

#include <string>
#include <vector>

namespace skiff::web {

// What the host has set for this process. Only the main thread writes it, before any worker starts.
struct Settings {
  std::string user_agent;
  std::string locale = "en-US";
  int viewport_width = 1920;
  int viewport_height = 1080;
  // The families that a client has chosen for `serif`, `monospace` and the like, and as the "standard" one.
  std::vector<std::pair<std::string, std::string>> font_families;
  bool loads_frames = true;
  bool loads_stylesheets = true;
  bool loads_workers = true;
  // Before anything has asked to see them.
  bool loads_images = false;
  // Documents that load from now on get no Content Security Policy.
  bool bypass_csp = false;
};

inline Settings settings;

}  // namespace skiff::web
