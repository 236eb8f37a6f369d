#pragma once

#include "host/tools/session.h"
#include "host/tools/tool.h"

namespace skiff::tools {

// The `default` tool set.
const std::vector<Tool>& default_tools();

// Its groups, a file each.
std::vector<Tool> navigation_tools();
std::vector<Tool> reading_tools();
std::vector<Tool> element_tools();
std::vector<Tool> scripting_tools();
std::vector<Tool> action_tools();
std::vector<Tool> form_tools();
std::vector<Tool> waiting_tools();
std::vector<Tool> state_tools();
std::vector<Tool> search_tools();
std::vector<Tool> server_tools();

}  // namespace skiff::tools
