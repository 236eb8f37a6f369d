#pragma once

#include "host/tools/session.h"
#include "host/tools/tool.h"

namespace skiff::tools {

// Runs a tool for a model. A failure is a reply too, and no reply holds a secret.
Task<Reply> call_tool(const Tool& tool, Session& session, Json arguments);

// "<Kind>: <cause>; <what to try>", in the kinds that users know.
std::string explain(const Error& error);
Reply error_reply(const Error& error);

}  // namespace skiff::tools
