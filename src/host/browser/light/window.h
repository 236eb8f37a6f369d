#pragma once

#include <cstdint>
#include <string>

namespace skiff::browser {

// Each tab has a window of its own. It has no frame, so its size is the page's.
struct Window {
  // The id of the `tab` target around the page.
  std::string tab_target;
  int64_t width = 0;
  int64_t height = 0;
  int64_t left = 0;
  int64_t top = 0;
  std::string state = "normal";
  // Both grow with time.
  int64_t id = 0;
  int64_t activated = 0;
};

}  // namespace skiff::browser
