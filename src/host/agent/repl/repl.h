#pragma once

#include "host/agent/agent.h"
#include "host/agent/preferences.h"
#include "host/agent/repl/console.h"

namespace skiff::agent {

// Reads and runs lines until /quit or the end of input.
Task<> run_repl(Agent& agent, Console& console, Preferences& preferences);

}  // namespace skiff::agent
