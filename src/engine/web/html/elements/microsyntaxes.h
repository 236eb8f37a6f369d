#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace skiff::web {

// These read a number from the start of the text. https://html.spec.whatwg.org/#numbers
std::optional<int64_t> parse_html_integer(std::string_view text);
std::optional<double> parse_html_number(std::string_view text);
// Only if all the text is one valid floating-point number.
std::optional<double> parse_valid_number(std::string_view text);

}  // namespace skiff::web
