#pragma once

#include "host/tools/strict_tool.h"
#include "host/tools/tool_set.h"

namespace skiff::tools::numbered {

// What the tools of one session share. Their errors have no kind, and are worded for the reply.
struct Workspace {
  // The active tab, also while a dialog blocks it.
  Task<Result<driver::Tab*>> active_tab();
  Task<Result<driver::Tab*>> page();
  void activate(driver::Tab& tab);

  Session& session;
  std::string page_format;
  // Tab numbers, the active one last.
  std::vector<int64_t> activations;
};

struct NumberedTool {
  StrictTool declared;
  Task<Result<ToolResult>> (*run)(Workspace& workspace, const Json& arguments);
};

std::vector<NumberedTool> page_tools();
std::vector<NumberedTool> tab_tools();

}  // namespace skiff::tools::numbered
