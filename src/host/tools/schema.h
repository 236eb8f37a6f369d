#pragma once

#include "host/tools/tool.h"

// What is made from tool declarations.
namespace skiff::tools {

// As JSON Schema has it.
std::string_view type_name(Parameter::Type type);
// An entry of MCP's tools/list.
Json describe_for_mcp(const Tool& tool);
// The reference page, in Markdown.
std::string tool_reference(const std::vector<Tool>& tools);
// How to write a script, in Markdown.
std::string script_guide(const std::vector<Tool>& tools);

}  // namespace skiff::tools
