#pragma once

#include "host/cli/commands.h"
#include "host/cli/flag.h"

namespace skiff::cli {

CommandSyntax doctor_syntax(Settings& settings);
Task<Result<int>> run_doctor(Settings& settings);

}  // namespace skiff::cli
