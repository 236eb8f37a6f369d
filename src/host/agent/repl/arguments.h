#pragma once

#include "host/tools/tool.h"

// What follows a command's name in the REPL.
namespace skiff::agent {

// Text that ends inside triple quotes, and so goes on in the next line.
inline constexpr ErrorKind open_block{"OpenBlock"};

// Takes one word or quoted string off the front of `text`, with the space after it.
Result<std::string> take_value(std::string_view& text);

// The argument that a value with no name fills, or null.
const tools::Parameter* positional_of(const tools::Tool& tool);
// One JSON object, or `key=value` pairs after an optional positional.
Result<Json> parse_arguments(const tools::Tool& tool, std::string_view text);

}  // namespace skiff::agent
