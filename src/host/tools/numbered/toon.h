#pragma once

#include <string>
#include <vector>

#include "base/json.h"

// The part of TOON 4 that a page needs: scalars and tables, with commas and an indent of two.
namespace skiff::tools::numbered {

// A number or a string. Null is the empty string.
std::string toon_scalar(const Json& value);
// With its indent.
std::string toon_row(const Json::Array& cells);
// `columns` are joined by commas, and `rows` come from toon_row().
std::string toon_table(std::string_view name, std::string_view columns, const std::vector<std::string>& rows);

}  // namespace skiff::tools::numbered
