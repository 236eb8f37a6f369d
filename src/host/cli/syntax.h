#pragma once

#include "host/cli/flag.h"
#include "host/cli/settings.h"

// The flags of each command, bound to the settings that they fill.
namespace skiff::cli {

Flags network_flags(net::Options& network);
Flags common_flags(Settings& settings);
CommandSyntax serve_syntax(Settings& settings);
CommandSyntax fetch_syntax(Settings& settings);
CommandSyntax batch_syntax(Settings& settings);
CommandSyntax mcp_syntax(Settings& settings);
CommandSyntax run_syntax(Settings& settings);
CommandSyntax agent_syntax(Settings& settings);
CommandSyntax receipt_syntax(Settings& settings);
CommandSyntax policy_syntax(Settings& settings);

// Refuses those that do not apply to the format.
Result<void> check_dump_flags(const FetchSettings& fetch);
// Refuses flags that conflict, and fills in what follows from the others.
Result<void> complete_settings(Settings& settings, const ParsedCommand& parsed);

}  // namespace skiff::cli
