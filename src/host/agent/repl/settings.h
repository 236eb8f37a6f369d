#pragma once

#include "host/agent/agent.h"
#include "host/agent/preferences.h"

namespace skiff::agent {

// The commands that show a choice or, given a value, make it and remember it.
bool is_setting(std::string_view command);
// `value` is one of the command's choices, if it has any. Gives "<command>: <value now>".
Result<std::string> show_or_set(Agent& agent, Preferences& preferences, std::string_view command,
                                const std::string& value);

}  // namespace skiff::agent
