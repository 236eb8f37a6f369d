#pragma once

#include "engine/web/html/settings.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/queries.h"

// There is no display: the screen and the window are the top-level viewport.
// https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
namespace skiff::web {

class Screen final : public js::Wrappable {
  SKIFF_INTERFACE(Screen);

 public:
  static int32_t width() { return settings.viewport_width; }
  static int32_t height() { return settings.viewport_height; }
  static int32_t avail_width() { return width(); }
  static int32_t avail_height() { return height(); }
  static uint32_t color_depth() { return 24; }
  static uint32_t pixel_depth() { return color_depth(); }
};

inline Screen& screen(Window& window) { return window.supplement<Screen>(); }
inline int32_t inner_width(Window& window) { return layout::viewport_size(window.document()).width; }
inline int32_t inner_height(Window& window) { return layout::viewport_size(window.document()).height; }
inline int32_t outer_width(Window&) { return Screen::width(); }
inline int32_t outer_height(Window&) { return Screen::height(); }
inline double device_pixel_ratio(Window&) { return settings.pixel_ratio; }
inline int32_t screen_x(Window&) { return 0; }
inline int32_t screen_y(Window&) { return 0; }
inline int32_t screen_left(Window& window) { return screen_x(window); }
inline int32_t screen_top(Window& window) { return screen_y(window); }

}  // namespace skiff::web
