#include "host/tools/tool.h"

namespace skiff::tools {

using Type = Parameter::Type;

Parameter Parameter::one_of(std::vector<std::string_view> allowed) && {
  choices = std::move(allowed);
  return std::move(*this);
}

Parameter Parameter::required() && {
  is_required = true;
  default_value = nullptr;
  return std::move(*this);
}

Parameter Parameter::or_else(std::string_view fallback) && {
  is_required = false;
  default_value = fallback;
  return std::move(*this);
}

Parameter describe_member(const std::string& initial) { return {.is_required = true}; }
Parameter describe_member(const Unexpanded& initial) { return {.is_required = true, .expands = false}; }
Parameter describe_member(int64_t initial) { return {.type = Type::Integer, .default_value = initial}; }
Parameter describe_member(bool initial) { return {.type = Type::Boolean, .default_value = initial}; }
Parameter describe_member(const Strip& initial) { return {.type = Type::Strip}; }
Parameter describe_member(const std::vector<std::string>& initial) {
  return {.type = Type::Strings, .is_required = true};
}

void assign_member(std::string& member, const Json& value) { member = value.string(); }
void assign_member(Unexpanded& member, const Json& value) { member.text = value.string(); }
void assign_member(int64_t& member, const Json& value) { member = value.integer(); }
void assign_member(bool& member, const Json& value) { member = value.boolean(); }
void assign_member(Strip& member, const Json& value) { member.modes = value; }
void assign_member(std::vector<std::string>& member, const Json& value) {
  for (const Json& item : value.items()) member.push_back(item.string());
}

std::vector<Parameter> with_target(const std::function<driver::Target&(void*)>& target,
                                   std::vector<Parameter> others) {
  const Parameter selector{
      .name = "selector",
      .description = "CSS selector; the first match. ' >>> ' steps into a shadow root or frame.",
      .assign = [target](void* arguments, const Json& value) {
        target(arguments).selector = value.string();
      }};
  const Parameter id{.name = "backendNodeId",
                     .description = "Node id from tree, instead of a selector.",
                     .type = Type::Integer,
                     .assign = [target](void* arguments, const Json& value) {
                       target(arguments).backend_node_id = value.integer();
                     }};
  others.insert(others.begin(), {selector, id});
  return others;
}

Tool make_tool(const ToolInfo& info, std::vector<Parameter> parameters) {
  Tool tool{info, std::move(parameters)};
  if (!tool.has(NavigatesFirst)) return tool;
  tool.traits |= OpenWorld;
  tool.parameters.push_back({.name = "url", .description = "Load this page first.", .expands = false});
  tool.parameters.push_back({.name = "timeout",
                             .description = "Milliseconds to load url.",
                             .type = Type::Integer,
                             .default_value = 10000});
  return tool;
}

void assign_arguments(const Tool& tool, const Json& checked, void* arguments) {
  for (const Parameter& parameter : tool.parameters)
    if (const Json* value = checked.find(parameter.name); value && parameter.assign)
      parameter.assign(arguments, *value);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the copy is the point
Task<Result<Reply>> run_holding(std::shared_ptr<void> arguments, Task<Result<Reply>> task) {
  Task<Result<Reply>> destroyed_first = std::move(task);
  co_return co_await destroyed_first;
}

}  // namespace skiff::tools
