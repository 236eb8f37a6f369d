#pragma once

#include <map>

#include "engine/devtools/console_log.h"
#include "engine/devtools/execution_contexts.h"
#include "engine/devtools/session.h"

namespace skiff::devtools {

// The page-level half of CDP.
class DevTools final : private page::PageObserver {
 public:
  explicit DevTools(page::Page& page);
  DevTools(const DevTools&) = delete;
  DevTools& operator=(const DevTools&) = delete;
  ~DevTools();

  void handle_message(Json message);
  void detach(const std::string& session_id);

 private:
  void did_commit(page::Frame& frame) override;
  void did_stop_loading(page::Frame& frame) override;
  void release_held();

  page::Page& page_;
  ExecutionContexts contexts_;
  ConsoleLog console_;
  std::map<std::string, Session> sessions_;
  // As in Chromium, what reads the page after a client's reload or history move waits for the new document.
  bool awaits_document_ = false;
  std::vector<Json> held_;
};

// For a thread that cannot wait for the command's turn.
bool is_command(std::string_view json, std::string_view method);

}  // namespace skiff::devtools
