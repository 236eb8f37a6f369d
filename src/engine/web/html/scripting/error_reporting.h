#pragma once

#include "engine/js/to_js.h"

// https://html.spec.whatwg.org/#runtime-script-errors
namespace skiff::web {

class GlobalScope;

// Fires `error` at the running realm's global, and logs it unless a listener cancels that.
void report_uncaught(js::Local exception, v8::Local<v8::Message> message);
// How often this thread has done so, which tells whether a listener threw.
uint32_t uncaught_count();
void log_unhandled_rejection(GlobalScope& global, js::Local reason);

}  // namespace skiff::web
