#pragma once

#include "host/tools/secrets.h"
#include "host/tools/tool.h"

// What the REPL says about its commands: help, suggestions and completions.
namespace skiff::agent {

// A command that is not a tool.
struct OwnCommand {
  std::string_view name;
  std::string_view usage;
  std::string_view description;
  // Empty when any text will do.
  std::vector<std::string_view> choices;
};

// Ignores case. Null for an unknown name.
const OwnCommand* find_own_command(std::string_view name);
// Suggests a command that is within two edits.
std::unexpected<Error> unknown_command(std::string_view name);
// Of one command, or with no name of all.
Result<std::string> help_text(std::string_view name);

struct Completions {
  // The end of the line, which each of `words` would replace.
  std::string stem;
  std::vector<std::string> words;
};
Completions complete_line(std::string_view line, const tools::Secrets& secrets);

}  // namespace skiff::agent
