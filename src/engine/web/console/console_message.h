#pragma once

#include <span>
#include <string>

#include "engine/js/to_js.h"

namespace skiff::web {

// Its handles belong to the running realm, and last only for the call that passes it.
struct ConsoleMessage {
  enum class Source : uint8_t { Console, Exception, Engine };

  Source source = Source::Console;
  // As CDP names them: "log", "warning", "error", "startGroup", …
  std::string_view type;
  // For an exception, "Uncaught TypeError: …"; empty for the console.
  std::string text;
  // The console's arguments, or the exception.
  std::span<const js::Local> values;
  std::string url;
  // From 1.
  int line = 0;
  int column = 0;
  // For an exception of this thread.
  v8::Local<v8::Message> thrown_at;
};

}  // namespace skiff::web
