#include "host/tools/strict_tool.h"

#include "host/tools/schema.h"

namespace skiff::tools {

Json StrictTool::describe() const {
  return describe_for_mcp(Tool{info}).set("inputSchema", arguments.schema());
}

Result<Json> StrictTool::check(const Json& given) const {
  Json checked = given.is_null() ? Json::object() : given;
  TRY(arguments.check(checked, "arguments"));
  for (const std::string_view group : forms) TRY(check_forms(checked, group));
  return arguments.with_defaults(std::move(checked));
}

}  // namespace skiff::tools
