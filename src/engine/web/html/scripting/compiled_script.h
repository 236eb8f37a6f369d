#pragma once

#include "engine/js/to_js.h"

namespace skiff::web {

// Its handles last only for the call that passes it.
struct CompiledScript {
  int id;
  v8::Local<v8::String> source;
  const v8::ScriptOrigin& origin;
  bool has_failed;
};

// These compile in the running realm, and tell its frame, so that a debugger can list the script. A syntax
// error stays pending.
Result<v8::Local<v8::Script>> compile_script(std::string_view source, v8::ScriptOrigin origin,
                                             std::string_view code = {});
Result<v8::Local<v8::Module>> compile_module(std::string_view source, const v8::ScriptOrigin& origin);

}  // namespace skiff::web
