#pragma once

#include "host/cli/settings.h"
#include "host/io/async.h"
#include "host/tools/session.h"

namespace skiff::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_http_error = 22;

// Runs a command line, less the program's name, and gives the exit code.
int run(std::vector<std::string> arguments);

// Each gives an exit code, or an error to report.
Task<Result<int>> run_serve(Settings& settings);
Task<Result<int>> run_fetch(Settings& settings);
Task<Result<int>> run_batch(Settings& settings);
Task<Result<int>> run_mcp(Settings& settings);
Task<Result<int>> run_script_file(Settings& settings);
Task<Result<int>> run_agent(Settings& settings);
Task<Result<int>> run_receipt(Settings& settings);
Task<Result<int>> run_policy(Settings& settings);

// "skiff: <message>" as one line on standard error.
void report(std::string_view message);

// A browser and its one session.
struct Browsing {
  static Result<std::unique_ptr<Browsing>> start(Settings& settings, driver::TabOptions tab_options = {});
  Browsing(Settings& settings, driver::TabOptions tab_options, tools::StateFiles files);

  driver::Launcher launcher;
  tools::Environment environment;
  tools::Session session;
};

// Runs the work until it ends or a signal asks for a clean exit, then writes the session's files.
Task<Result<int>> run_in_session(tools::Session& session, Task<Result<int>> work);

}  // namespace skiff::cli
