#pragma once

#include "host/tools/session.h"

namespace skiff::script {

inline constexpr size_t max_source_bytes = 10U << 20U;

struct Source {
  // "-" is standard input.
  static Result<Source> read(const std::string& path);

  std::string file;
  std::string text;
};

// Runs the script in a sandboxed process, printing what it prints. Resolving `interrupt` cancels its calls
// and then ends it. An error's message is the whole report: "Error: ...", the line, the step and the cause.
Task<Result<void>> run_script(tools::Session& session, Source source, io::Promise<> interrupt);
// Compiles it, and runs nothing.
Task<Result<void>> check_syntax(tools::Session& session, Source source);

}  // namespace skiff::script
