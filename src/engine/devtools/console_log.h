#pragma once

#include <deque>

#include "engine/devtools/execution_contexts.h"

namespace skiff::devtools {

struct LoggedMessage {
  // Its values are in `values`.
  web::ConsoleMessage details;
  std::vector<v8::Global<v8::Value>> values;
  int context_id;
  double wall_time_ms;
  // Of a console call.
  v8::Global<v8::StackTrace> stack;
  Json async_parent;
  // Of an exception, as describe_throw() gives it.
  Json place;
};

// The latest messages of live documents, for sessions that enable Runtime late.
class ConsoleLog final : public page::PageObserver {
 public:
  ConsoleLog(page::Page& page, const ExecutionContexts& contexts);
  ~ConsoleLog();

  const std::deque<LoggedMessage>& messages() const { return messages_; }
  void clear() { messages_.clear(); }

  void did_log(page::Frame& frame, const web::ConsoleMessage& message) override;
  void did_discard_realm(page::Frame& frame, js::Realm& realm) override;

 private:
  page::Page& page_;
  const ExecutionContexts& contexts_;
  std::deque<LoggedMessage> messages_;
};

}  // namespace skiff::devtools
