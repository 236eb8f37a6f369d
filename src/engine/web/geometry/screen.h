#pragma once

#include "engine/web/html/device.h"
#include "engine/web/html/window.h"
#include "engine/web/layout/queries.h"

// There is no display: the window is the top-level viewport, and the screen is as large as that began.
// https://drafts.csswg.org/cssom-view/#extensions-to-the-window-interface
namespace skiff::web {

class Screen final : public js::Wrappable {
  SKIFF_INTERFACE(Screen);

 public:
  static const Device& device() { return device_of(*GlobalScope::current().associated_document()); }
  static int32_t width() { return device().screen_width; }
  static int32_t height() { return device().screen_height; }
  static int32_t avail_width() { return width(); }
  static int32_t avail_height() { return height(); }
  static uint32_t color_depth() { return 24; }
  static uint32_t pixel_depth() { return color_depth(); }
};

inline Screen& screen(Window& window) { return window.supplement<Screen>(); }
inline int32_t inner_width(Window& window) { return layout::viewport_size(window.document()).width; }
inline int32_t inner_height(Window& window) { return layout::viewport_size(window.document()).height; }
inline int32_t outer_width(Window& window) { return device_of(window.document()).width; }
inline int32_t outer_height(Window& window) { return device_of(window.document()).height; }
inline double device_pixel_ratio(Window& window) { return device_of(window.document()).pixel_ratio; }
inline int32_t screen_x(Window&) { return 0; }
inline int32_t screen_y(Window&) { return 0; }
inline int32_t screen_left(Window& window) { return screen_x(window); }
inline int32_t screen_top(Window& window) { return screen_y(window); }

}  // namespace skiff::web
