#pragma once

#include "engine/js/to_js.h"

// A tab has one window, which cannot reach the one that opened it.
// https://html.spec.whatwg.org/#apis-for-creating-and-navigating-browsing-contexts-by-name
namespace skiff::web {

class Window;

Result<Window*> open(Window& window, std::string_view url, std::string_view target,
                     std::string_view features);
js::Local opener(Window& window);
void set_opener(Window& window, js::Local value);
void close(Window& window);
bool closed(const Window& window);
// No window is in front of another.
inline void focus(Window&) {}
inline void blur(Window&) {}

}  // namespace skiff::web
