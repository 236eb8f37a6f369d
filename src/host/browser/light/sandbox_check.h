#pragma once

#include "base/result.h"

namespace skiff::browser {

// Asks the kernel for the layers that confine a tab. Where one is missing this fails if they are required,
// and otherwise warns, once in the life of the host.
Result<void> check_sandbox(bool is_required);

}  // namespace skiff::browser
