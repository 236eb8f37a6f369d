#pragma once

#include "host/tools/bridge/browser_session.h"
#include "host/tools/shape.h"

namespace skiff::tools::bridge {

Shape action_shape();
// These check what a shape cannot say.
Result<void> check_url(const std::string& url);
Result<void> check_action_fields(const Json& actions);
// With placeholders filled in.
Result<void> check_action_values(const Json& actions);

// Gives the page.
Task<Result<Json>> navigate(BrowserSession& session, std::string url);
// Gives the action's `result`.
Task<Result<Json>> run_action(BrowserSession& session, const Json& action);

}  // namespace skiff::tools::bridge
