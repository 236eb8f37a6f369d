#pragma once

#include <map>

#include "engine/devtools/console_log.h"
#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/session.h"

namespace skiff::devtools {

// The page-level half of CDP.
class DevTools {
 public:
  explicit DevTools(page::Page& page) : page_(page), contexts_(page), console_(page, contexts_) {}

  void handle_message(Json message);
  void detach(const std::string& session_id) { sessions_.erase(session_id); }

 private:
  page::Page& page_;
  ExecutionContexts contexts_;
  ConsoleLog console_;
  std::map<std::string, Session> sessions_;
};

// For a thread that cannot wait for the command's turn.
bool is_command(std::string_view json, std::string_view method);

}  // namespace skiff::devtools
