#pragma once

#include <string>

#include "engine/js/to_js.h"

// The small members of every global. https://html.spec.whatwg.org/#windoworworkerglobalscope-mixin
namespace skiff::web {

class GlobalScope;
class Window;

std::string origin(GlobalScope& global);
bool is_secure_context(GlobalScope& global);
// Frames of several origins share a process.
inline bool cross_origin_isolated(GlobalScope&) { return false; }
void report_error(GlobalScope& global, js::Local error);
Result<std::string> btoa(GlobalScope& global, std::string_view text);
Result<std::string> atob(GlobalScope& global, std::string_view text);
js::Local event(Window& window);

}  // namespace skiff::web
