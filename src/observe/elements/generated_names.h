#pragma once

#include <string_view>

namespace skiff::observe {

// Whether an id or a class seems to come from a build tool or a counter, and so will not outlast a redeploy.
bool looks_generated(std::string_view name);

}  // namespace skiff::observe
