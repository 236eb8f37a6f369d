#pragma once

#include "host/cli/commands.h"
#include "host/cli/flag.h"

namespace skiff::cli {

CommandSyntax completion_syntax(Settings& settings);
Task<Result<int>> run_completion(Settings& settings);

// What the shells' scripts ask for. `words` follow the program's name, and the last is being typed. The
// answer has a line for each candidate, with a tab before its description, or is the one line ":files".
std::string complete(const std::vector<CommandSyntax>& commands, std::span<const std::string> words);

}  // namespace skiff::cli
