#pragma once

#include <string>
#include <string_view>
#include <vector>

// https://fetch.spec.whatwg.org/#http
namespace skiff::url {

inline constexpr std::string_view http_whitespace = " \t\r\n";

bool is_http_token(std::string_view text);
std::string_view trim_http_whitespace(std::string_view text);
// Reads the quoted string that `input` begins with, steps past it, and returns its value.
std::string take_quoted_string(std::string_view& input);
// Splits at commas outside quotes. https://fetch.spec.whatwg.org/#header-value-get-decode-and-split
std::vector<std::string_view> split_header_value(std::string_view value);

}  // namespace skiff::url
