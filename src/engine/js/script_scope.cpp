#include "engine/js/script_scope.h"

#include "engine/js/embedder.h"
#include "engine/runtime/activity.h"

namespace skiff::js {
namespace {

thread_local int script_depth = 0;
thread_local std::optional<runtime::ActivitySpan> outermost_script;

}  // namespace

ScriptScope::ScriptScope() {
  if (++script_depth == 1) outermost_script.emplace(runtime::Activity::Script);
}

ScriptScope::~ScriptScope() {
  --script_depth;
  perform_microtask_checkpoint();
  if (script_depth == 0) outermost_script.reset();
}

bool ScriptScope::is_script_running() { return script_depth > 0; }

void perform_microtask_checkpoint() {
  if (script_depth > 0 || isolate()->IsExecutionTerminating() || isolate()->HasPendingException()) return;
  ++script_depth;
  isolate()->PerformMicrotaskCheckpoint();
  --script_depth;
}

void report_exception(const v8::TryCatch& caught) {
  if (!caught.HasCaught() || caught.HasTerminated()) return;
  const v8::Local<v8::Message> message = caught.Message();
  if (message.IsEmpty()) return report_exception(caught.Exception());
  embedder().report_exception(caught.Exception(), message);
}

void report_exception(Local exception) {
  embedder().report_exception(exception, v8::Exception::CreateMessage(isolate(), exception));
}

}  // namespace skiff::js
