#pragma once

#include "engine/js/to_js.h"

// A tab has one window, which cannot reach the one that opened it.
// https://html.spec.whatwg.org/#apis-for-creating-and-navigating-browsing-contexts-by-name
namespace skiff::web {

class Window;

// Navigates an existing frame. For a new window the result is null; see new_window.h.
Result<Window*> open(Window& window, std::string_view url, std::string_view target,
                     std::string_view features);
inline std::nullptr_t opener(Window&) { return nullptr; }
void set_opener(Window& window, js::Local value);
void close(Window& window);
// There is no other window to come before or go behind.
inline void focus(Window&) {}
inline void blur(Window&) {}

}  // namespace skiff::web
