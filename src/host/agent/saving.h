#pragma once

#include "host/agent/agent.h"

namespace skiff::agent {

enum class SaveMode : uint8_t { Replace, Append, Update };

// Adds ".js" if it is missing.
std::string script_path(std::string name);

// Writes the recording, or with a model a script made from it, and empties the recording. Gives the line to
// tell the user. After a failure the file and the recording are as they were.
Task<Result<std::string>> save_script(Agent& agent, std::string path, SaveMode mode, std::string wish);

}  // namespace skiff::agent
