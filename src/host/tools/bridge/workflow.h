#pragma once

#include <string>
#include <vector>

#include "base/json.h"

// A workflow is {url, actions}, where a value, an expression or a URL may be a placeholder: "{{name}}".
namespace skiff::tools::bridge {

// Refuses the placeholder names that sanitise() gives out.
Result<void> check_placeholder_names(const Json& workflow);
// Puts a placeholder in the place of whatever a receipt may not hold.
Json sanitise(const Json& workflow);
// Sorted, and each once.
std::vector<std::string> placeholders_in(const Json& workflow);
// `inputs` has every one of them.
Json fill_in(const Json& workflow, const Json& inputs);

// A PandaScript that does the same, and takes its inputs from $LP_* variables.
Result<std::string> to_script(const Json& workflow);

}  // namespace skiff::tools::bridge
