#include "engine/devtools/console_log.h"

#include "engine/devtools/async_stacks.h"
#include "engine/devtools/stack_trace.h"
#include "engine/page/page.h"
#include "engine/runtime/clock.h"

namespace skiff::devtools {
namespace {

constexpr size_t max_messages = 1000;

}  // namespace

ConsoleLog::ConsoleLog(page::Page& page, const ExecutionContexts& contexts)
    : page_(page), contexts_(contexts) {
  page.add_observer(*this);
}

ConsoleLog::~ConsoleLog() { page_.remove_observer(*this); }

void ConsoleLog::did_log(page::Frame& frame, const web::ConsoleMessage& message) {
  const v8::HandleScope handles(js::isolate());
  if (message.type == "clear") clear();
  const ExecutionContext* running =
      js::isolate()->InContext() ? contexts_.find(js::Realm::current()) : nullptr;
  LoggedMessage logged{
      message, {}, (running ? *running : contexts_.of(frame, 0)).id, runtime::page_wall_time_ms()};
  logged.details.values = {};
  logged.details.thrown_at = {};
  logged.async_parent = AsyncStacks::parent();
  if (message.source == web::ConsoleMessage::Source::Console)
    logged.stack.Reset(js::isolate(), StackCapture::current_stack());
  else if (!message.thrown_at.IsEmpty())
    logged.place = describe_throw(message.thrown_at);
  else
    logged.place = {{"url", message.url},
                    {"lineNumber", std::max(message.line - 1, 0)},
                    {"columnNumber", std::max(message.column - 1, 0)}};
  for (const js::Local value : message.values) logged.values.emplace_back(js::isolate(), value);
  if (messages_.size() == max_messages) messages_.pop_front();
  messages_.push_back(std::move(logged));
}

void ConsoleLog::did_discard_realm(page::Frame&, js::Realm&) {
  std::erase_if(messages_,
                [this](const LoggedMessage& message) { return !contexts_.find(message.context_id); });
}

}  // namespace skiff::devtools
