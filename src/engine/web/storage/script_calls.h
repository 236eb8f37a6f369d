#pragma once

#include "engine/js/callback.h"

// Calls to the host's `records` and `locks` services from the engine's own scripts.
namespace skiff::web {

// `call` in services.js.
Result<js::Local> call_for_script(const v8::FunctionCallbackInfo<v8::Value>& arguments);

Result<js::Callback*> to_steps(js::Local function);
// Runs them as the engine's own work, not as a script: microtasks run after each listener that they call.
void run_steps(const js::Callback& steps, std::span<js::Local> arguments);

// Strings with one byte in each code unit.
Result<js::Local> to_byte_string(std::string_view bytes);
Result<std::string> from_byte_string(js::Local string);

}  // namespace skiff::web
