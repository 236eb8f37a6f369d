#pragma once

#include "host/script/methods.h"

// Calls and prompts as JavaScript. Whatever their text holds, it stays text.
namespace skiff::script {

// The lines, each ending with a newline, that call the method on the variable `page`. `arguments` have their
// declared names and order.
std::string call_lines(std::string_view page, const Method& method, Json arguments);
std::string comment_lines(std::string_view text);

}  // namespace skiff::script
