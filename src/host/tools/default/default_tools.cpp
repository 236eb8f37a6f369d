#include "host/tools/default/default_tools.h"

namespace skiff::tools {

const std::vector<Tool>& default_tools() {
  static const std::vector<Tool> tools = [] {
    std::vector<Tool> all;
    for (const auto group : {navigation_tools, search_tools, reading_tools, element_tools, scripting_tools,
                             action_tools, form_tools, waiting_tools, state_tools, server_tools})
      for (Tool& tool : group()) all.push_back(std::move(tool));
    return all;
  }();
  return tools;
}

}  // namespace skiff::tools
