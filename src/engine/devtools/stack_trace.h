#pragma once

#include "base/json.h"
#include "engine/js/to_js.h"

namespace skiff::devtools {

// A Runtime.StackTrace; null if it has no frames.
Json describe_stack(v8::Local<v8::StackTrace> stack);
// The members of a Runtime.ExceptionDetails that say where it was thrown. Call it inside a realm.
Json describe_throw(v8::Local<v8::Message> message);

// Whole stacks cost each error and console call some time, so they are taken only while one of these lives.
class StackCapture {
 public:
  StackCapture();
  ~StackCapture();
  StackCapture(const StackCapture&) = delete;
  StackCapture& operator=(const StackCapture&) = delete;

  // Otherwise only the top frame.
  static v8::Local<v8::StackTrace> current_stack();
};

}  // namespace skiff::devtools
