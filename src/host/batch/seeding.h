#pragma once

#include "host/batch/frontier.h"
#include "host/batch/job.h"
#include "host/batch/journal.h"

namespace skiff::batch {

// Reads the whole input. A new job's rows go into the frontier; a resumed job must have the same ones.
Result<void> begin_job(const Job& job, Journal& journal, Frontier& frontier);

}  // namespace skiff::batch
