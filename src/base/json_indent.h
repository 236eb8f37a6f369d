#pragma once

#include <string>
#include <string_view>

namespace skiff {

// Valid JSON, indented by two. Its numbers and strings stay as they are written.
std::string indent_json(std::string_view text);

}  // namespace skiff
