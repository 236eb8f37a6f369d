#pragma once

#include "host/tools/governed/call.h"

namespace skiff::tools::governed {

// Whether requests, loading and finite animations have ended by then.
Task<Result<bool>> wait_until_still(driver::Tab& tab, io::Deadline deadline);
// `wanted` has a `condition` of browser_wait's and what goes with it. False if it is unmet by then.
Task<Result<bool>> wait_for_condition(Call& call, const Json& wanted, io::Deadline deadline);

}  // namespace skiff::tools::governed
