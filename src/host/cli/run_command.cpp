#include <unistd.h>

#include "host/cli/commands.h"
#include "host/cli/syntax.h"
#include "host/io/signal_watcher.h"
#include "host/io/terminal.h"
#include "host/script/methods.h"
#include "host/script/runner.h"

namespace skiff::cli {
namespace {

Task<Result<int>> run_to_end(tools::Session& session, script::Source source) {
  // A script that was stopped has not succeeded, so no signal is a clean exit here.
  const io::Promise<> interrupt;
  const io::SignalWatcher signals({SIGINT, SIGTERM, SIGHUP}, [interrupt] { interrupt.resolve(); });
  const Result<void> ran = co_await script::run_script(session, std::move(source), interrupt);
  if (!ran) io::print_line(STDERR_FILENO, ran.error().message);
  co_return ran ? 0 : exit_failure;
}

}  // namespace

CommandSyntax run_syntax(Settings& settings) {
  return {.name = "run",
          .summary = "Run a PandaScript from a file, or with - from standard input.",
          .operand_name = "FILE",
          .own_flags = {{"types", "", "Print the scripts' TypeScript declarations instead",
                         set_bool(settings.prints_types)}},
          .common_flags = common_flags(settings)};
}

Task<Result<int>> run_script_file(Settings& settings) {
  if (settings.prints_types) {
    if (!settings.operands.empty()) co_return fail("--types conflicts with FILE");
    CO_UNWRAP(io::write_all(STDOUT_FILENO, script::type_declarations()));
    co_return 0;
  }
  if (settings.operands.size() != 1)
    co_return fail("name one script, or - for standard input; see skiff help run");
  script::Source source = CO_UNWRAP(script::Source::read(settings.operands.front()));
  const std::unique_ptr<Browsing> browsing = CO_UNWRAP(Browsing::start(settings));
  if (settings.browser.engine == browser::Engine::Light) browsing->launcher.prepare();
  co_return co_await run_in_session(browsing->session, run_to_end(browsing->session, std::move(source)));
}

}  // namespace skiff::cli
