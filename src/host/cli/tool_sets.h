#pragma once

#include "host/cli/flag.h"
#include "host/cli/settings.h"
#include "host/tools/tool_set.h"

// What `skiff mcp --tools` chooses.
namespace skiff::cli {

// Refuses flags that the set has no use for, and fills in what the set implies.
Result<void> apply_tool_set_defaults(Settings& settings, const ParsedCommand& parsed);
Result<tools::ToolSetFactory> choose_tool_set(const Settings& settings);

}  // namespace skiff::cli
