#pragma once

#include "host/tools/session.h"

namespace skiff::browser {
class Zygote;
}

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

// One of many runs of a script, each on a page that is already loaded.
struct PageRun {
  browser::Zygote& zygote;
  // The globals `url` and, as JSON or empty, `input`. `page` is the session's current tab.
  std::string url;
  std::string input;
  std::function<void(std::string_view)> on_print;
};
// Gives what the script returns, as JSON.
Task<Result<std::string>> run_on_page(tools::Session& session, Source source, PageRun run);

// Compiles it, and runs nothing.
Task<Result<void>> check_syntax(tools::Session& session, Source source);

}  // namespace skiff::script
