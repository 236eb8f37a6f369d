#pragma once

#include <string>

#include "base/css_escape.h"

// Script's `CSS`.
namespace skiff::web::css {

inline std::string escape(std::string_view name) { return css_identifier(name); }
bool supports(std::string_view condition);
bool supports(std::string_view property, std::string_view value);

}  // namespace skiff::web::css
