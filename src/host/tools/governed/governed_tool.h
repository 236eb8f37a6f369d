#pragma once

#include "host/tools/governed/call.h"
#include "host/tools/strict_tool.h"

namespace skiff::tools::governed {

// It fills in the call's envelope, or gives a refusal or the driver's error.
using Run = Task<Result<void>> (*)(Call& call);

struct GovernedTool {
  StrictTool declared;
  Run run;
};

// The shared arguments that a tool takes, besides `tab` and `timeout_ms`.
enum Takes : uint8_t {
  Settles = 1U << 0U,
  // `target` and `selector`
  TakesSubject = 1U << 1U,
  // `view`, `x` and `y`
  TakesPoint = 1U << 2U,
  Expects = 1U << 3U,
  // `user_authorized_credentials`
  EntersText = 1U << 4U,
  TakesModifiers = 1U << 5U,
  // It has 30 seconds.
  IsSlow = 1U << 6U,
};
inline constexpr unsigned acts = Destructive | NotIdempotent | OpenWorld;

GovernedTool declare(const ToolInfo& info, unsigned takes, std::vector<Shape::Field> fields,
                     std::vector<std::string_view> forms, Run run);
Shape handle_shape();
Shape selector_shape();
// As in CDP, from `modifiers`.
unsigned modifier_bits(const Json& arguments);

// Each is in the file of its name, and wait_tool() in conditions.cpp.
std::vector<GovernedTool> tab_tools();
std::vector<GovernedTool> reading_tools();
std::vector<GovernedTool> picture_tools();
std::vector<GovernedTool> pointer_tools();
std::vector<GovernedTool> keyboard_tools();
GovernedTool wait_tool();
GovernedTool fill_form_tool();
GovernedTool upload_tool();
GovernedTool flow_tool();

// governed_set.cpp
const std::vector<GovernedTool>& all_tools();

// call_path.cpp
Task<std::string> readiness_of(driver::Tab& tab);
// The one path: validate, check policy, act, check where the tab landed, audit.
Task<Envelope> run_call(Workspace& workspace, const GovernedTool& tool, Result<Json> arguments);

// keyboard_tools.cpp: refuses with a handoff if the field takes a credential that the call may not enter.
Task<Result<void>> guard_credential(Call& call, const driver::Element& field);
// upload_tool.cpp: gives the page files, each {name, type, data} in base64, at the call's subject or point.
Task<Result<void>> deliver_files(Call& call, Json files);

}  // namespace skiff::tools::governed
