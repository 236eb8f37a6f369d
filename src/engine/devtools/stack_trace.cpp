#include "engine/devtools/stack_trace.h"

#include "engine/js/from_js.h"
#include "engine/js/realm.h"

namespace skiff::devtools {
namespace {

constexpr int max_frames = 200;
int captures = 0;

std::string text_or_empty(js::Local value) {
  return !value.IsEmpty() && value->IsString() ? js::to_text(value.As<v8::String>()) : "";
}

}  // namespace

Json describe_stack(v8::Local<v8::StackTrace> stack) {
  Json frames;
  for (int i = 0; !stack.IsEmpty() && i < stack->GetFrameCount(); ++i) {
    const v8::Local<v8::StackFrame> frame = stack->GetFrame(js::isolate(), i);
    frames.push({{"functionName", text_or_empty(frame->GetFunctionName())},
                 {"scriptId", std::to_string(frame->GetScriptId())},
                 {"url", text_or_empty(frame->GetScriptNameOrSourceURL())},
                 {"lineNumber", frame->GetLineNumber() - 1},
                 {"columnNumber", frame->GetColumn() - 1}});
  }
  Json trace;
  if (!frames.is_null()) trace.set("callFrames", std::move(frames));
  return trace;
}

Json describe_throw(v8::Local<v8::Message> message) {
  Json place{{"lineNumber", std::max(message->GetLineNumber(js::current_context()).FromMaybe(0) - 1, 0)},
             {"columnNumber", std::max(message->GetStartColumn(), 0)}};
  if (const int id = message->GetScriptOrigin().ScriptId(); id > 0) place.set("scriptId", std::to_string(id));
  if (std::string url = text_or_empty(message->GetScriptResourceName()); !url.empty())
    place.set("url", std::move(url));
  if (Json stack = describe_stack(message->GetStackTrace()); !stack.is_null())
    place.set("stackTrace", std::move(stack));
  return place;
}

StackCapture::StackCapture() {
  if (++captures == 1) js::isolate()->SetCaptureStackTraceForUncaughtExceptions(true, max_frames);
}

StackCapture::~StackCapture() {
  if (--captures == 0) js::isolate()->SetCaptureStackTraceForUncaughtExceptions(false);
}

v8::Local<v8::StackTrace> StackCapture::current_stack() {
  return v8::StackTrace::CurrentStackTrace(js::isolate(), captures > 0 ? max_frames : 1);
}

}  // namespace skiff::devtools
