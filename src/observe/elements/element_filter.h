#pragma once

#include <string_view>

#include "base/json.h"

namespace skiff::observe {

// Those of getInteractiveElements' `elements` that have the role and whose name holds `name`, both ignoring
// case; an empty one matches all. `name` may be /regex/flags. A bad regex is an error with no kind.
Result<Json> filter_elements(const Json& elements, std::string_view role, std::string_view name);

}  // namespace skiff::observe
