#pragma once

#include "engine/process/zygote.h"

namespace skiff::process {

// Prints the median time, as JSON, from asking for a tab to the result of its first script (`newTabMs`), and
// to make a window with its context and document (`newContextMs`).
Result<void> measure(const ZygoteOptions& options);

}  // namespace skiff::process
