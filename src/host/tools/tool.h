#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "host/driver/element.h"
#include "host/io/task.h"

// A tool is a struct whose members are its arguments, with one declaration from which its schema, its
// reference page and its argument checks all come:
//
//   struct Links {
//     std::optional<int64_t> limit;
//
//     static Tool declare() {
//       return tool<Links>({"links", "List links", "Lists the page's links.", NavigatesFirst},
//                          {param("limit", &Links::limit, "At most this many.")});
//     }
//     Task<Result<Reply>> run(Session& session) const;
//   };
//
// A string member is a required argument. An optional member may be left out, and so may a number or a
// boolean, which then keeps the struct's own default.
namespace skiff::tools {

class Session;

enum Trait : uint16_t {
  // Recordings keep it, and scripts have it as a method.
  Recorded = 1U << 0U,
  // It also takes `url` and `timeout`, and loads that page before it runs.
  NavigatesFirst = 1U << 1U,
  ReportsPageState = 1U << 2U,
  ReadOnly = 1U << 3U,
  Destructive = 1U << 4U,
  NotIdempotent = 1U << 5U,
  OpenWorld = 1U << 6U,
  McpOnly = 1U << 7U,
};

// Text whose $LP_* placeholders are still in it, because the tool must say which site they go to, or must
// not expand them at all. Other strings arrive expanded.
struct Unexpanded {
  std::string text;
};

// Which parts of a page to leave out: an object of booleans.
struct Strip {
  Json modes;
};

struct Reply {
  Reply(std::string text)
      : text(std::move(text)) {}  // NOLINT(google-explicit-constructor): most are only text

  std::string text;
  std::string png;
  // {url, httpStatus?, title?}
  Json page_state;
  bool is_error = false;
  // The kind that an error's text starts with, if it has one.
  std::string error_kind;
};

struct Parameter {
  enum class Type : uint8_t { String, Integer, Boolean, Strip, Strings };

  std::string_view name;
  std::string_view description;
  Type type = Type::String;
  bool is_required = false;
  bool expands = true;
  Json default_value;
  std::vector<std::string_view> choices;
  // Stores a checked value in the tool's struct.
  std::function<void(void* arguments, const Json& value)> assign;

  Parameter one_of(std::vector<std::string_view> allowed) &&;
  Parameter required() &&;
  // Makes a string optional.
  Parameter or_else(std::string_view fallback) &&;
};

struct ToolInfo {
  std::string_view name;
  std::string_view title;
  std::string_view description;
  unsigned traits = 0;
};

struct Tool : ToolInfo {
  bool has(Trait trait) const { return (traits & trait) != 0; }

  std::vector<Parameter> parameters;
  // `arguments` have been through check_arguments().
  Task<Result<Reply>> (*run)(const Tool& tool, Session& session, const Json& arguments) = nullptr;
};

// For each type that a member may have: how it is described, and how it takes a value.
Parameter describe_member(const std::string& initial);
Parameter describe_member(const Unexpanded& initial);
Parameter describe_member(int64_t initial);
Parameter describe_member(bool initial);
Parameter describe_member(const Strip& initial);
Parameter describe_member(const std::vector<std::string>& initial);
template <class Value>
Parameter describe_member(const std::optional<Value>&) {
  Parameter parameter = describe_member(Value());
  parameter.is_required = false;
  parameter.default_value = nullptr;
  return parameter;
}

void assign_member(std::string& member, const Json& value);
void assign_member(Unexpanded& member, const Json& value);
void assign_member(int64_t& member, const Json& value);
void assign_member(bool& member, const Json& value);
void assign_member(Strip& member, const Json& value);
void assign_member(std::vector<std::string>& member, const Json& value);
template <class Value>
void assign_member(std::optional<Value>& member, const Json& value) {
  assign_member(member.emplace(), value);
}

template <class Arguments, class Value>
Parameter param(std::string_view name, Value Arguments::* member, std::string_view description) {
  Parameter parameter = describe_member(Arguments().*member);
  parameter.name = name;
  parameter.description = description;
  parameter.assign = [member](void* arguments, const Json& value) {
    assign_member(static_cast<Arguments*>(arguments)->*member, value);
  };
  return parameter;
}

// `selector` and `backendNodeId`, followed by the tool's other parameters.
std::vector<Parameter> with_target(const std::function<driver::Target&(void*)>& target,
                                   std::vector<Parameter> others);
template <class Arguments>
std::vector<Parameter> with_target(driver::Target Arguments::* member, std::vector<Parameter> others = {}) {
  return with_target(
      [member](void* arguments) -> driver::Target& { return static_cast<Arguments*>(arguments)->*member; },
      std::move(others));
}

Tool make_tool(const ToolInfo& info, std::vector<Parameter> parameters);
void assign_arguments(const Tool& tool, const Json& checked, void* arguments);
// Keeps a tool's struct alive while its task runs.
Task<Result<Reply>> run_holding(std::shared_ptr<void> arguments, Task<Result<Reply>> task);

template <class Arguments>
Tool tool(const ToolInfo& info, std::vector<Parameter> parameters = {}) {
  Tool made = make_tool(info, std::move(parameters));
  made.run = [](const Tool& self, Session& session, const Json& checked) {
    const auto arguments = std::make_shared<Arguments>();
    assign_arguments(self, checked, arguments.get());
    return run_holding(arguments, arguments->run(session));
  };
  return made;
}

}  // namespace skiff::tools
