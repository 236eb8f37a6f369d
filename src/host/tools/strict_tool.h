#pragma once

#include "host/tools/shape.h"
#include "host/tools/tool.h"

namespace skiff::tools {

// A tool that refuses any argument that its declaration does not allow. Each set adds how it runs.
struct StrictTool {
  // An entry of MCP's tools/list.
  Json describe() const;
  // The arguments with their defaults.
  Result<Json> check(const Json& given) const;

  ToolInfo info;
  Shape arguments;
  // For check_forms(): each must hold.
  std::vector<std::string_view> forms;
};

template <class SetTool>
const SetTool* find_tool(const std::vector<SetTool>& tools, std::string_view name) {
  for (const SetTool& tool : tools)
    if (tool.declared.info.name == name) return &tool;
  return nullptr;
}

template <class SetTool>
Json describe_tools(const std::vector<SetTool>& tools) {
  Json entries = Json::array();
  for (const SetTool& tool : tools) entries.push(tool.declared.describe());
  return entries;
}

}  // namespace skiff::tools
