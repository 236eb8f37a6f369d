#include "host/cli/commands.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "base/strings.h"
#include "base/version.h"
#include "host/cli/completion.h"
#include "host/cli/doctor.h"
#include "host/cli/syntax.h"
#include "host/io/exit_watcher.h"
#include "host/io/files.h"
#include "host/io/process.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/schema.h"

namespace skiff::cli {
namespace {

constexpr io::Milliseconds save_time = 20000;

constexpr std::string_view overview = R"(Skiff is a browser for agents and automation.

usage: skiff COMMAND [OPTIONS]

  fetch URL...     load pages and print them as Markdown, HTML or more
  batch LIST...    dump or script many pages, follow links and sitemaps, and write JSONL
  serve            serve CDP and WebDriver to Playwright, Puppeteer, Selenium and others
  mcp              serve browser tools to an agent, on stdio or HTTP
  run FILE         run a script, with no model
  agent            browse by commands or with a model, and save a script
  receipt          export a receipt of the bridge tools as a script
  policy           check, explain or try out a policy for the governed tools
  doctor           check the sandbox, fonts, CA certificates and Chromium
  completion SHELL print the completion script for bash, zsh or fish
  version          print the version
  help [COMMAND]   explain a command; `help tools` lists the MCP tools
)";

struct Command {
  std::string_view name;
  CommandSyntax (*syntax)(Settings&);
  Task<Result<int>> (*run)(Settings&);
};

constexpr auto commands = std::to_array<Command>({{"fetch", fetch_syntax, run_fetch},
                                                  {"batch", batch_syntax, run_batch},
                                                  {"serve", serve_syntax, run_serve},
                                                  {"mcp", mcp_syntax, run_mcp},
                                                  {"run", run_syntax, run_script_file},
                                                  {"agent", agent_syntax, run_agent},
                                                  {"receipt", receipt_syntax, run_receipt},
                                                  {"policy", policy_syntax, run_policy},
                                                  {"doctor", doctor_syntax, run_doctor},
                                                  {"completion", completion_syntax, run_completion}});

Result<int> print(std::string_view text) {
  TRY(io::write_all(STDOUT_FILENO, text));
  return 0;
}

bool implies_fetch(const std::string& first) {
  if (!first.starts_with('-'))
    return first.find_first_of(".:/") != std::string::npos || io::is_regular_file(first);
  const std::string flag = replace_all(first.substr(0, first.find('=')), "_", "-");
  return is_one_of(flag, {"--dump", "--strip-mode", "--with-base", "--with-frames"});
}

bool implies_serve(std::string_view first) {
  return is_one_of(first.substr(0, first.find('=')), {"--host", "--port"});
}

// Each tab and connection takes a descriptor.
void raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max<rlim_t>(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 16384));
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Otherwise the next socket or file to be opened would be taken for one of them.
void open_missing_standard_streams() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(fd, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDWR);
}

Result<int> run_command(const Command& command, std::vector<std::string> arguments) {
  Settings settings{.secrets = tools::Secrets(io::environment())};
  ParsedCommand parsed = TRY(parse_command(command.syntax(settings), std::move(arguments)));
  if (!parsed.help.empty()) return print(parsed.help);
  TRY(complete_settings(settings, parsed));
  settings.operands = std::move(parsed.operands);
  settings.given_flags = std::move(parsed.given_flags);
  settings.log.scrub = [secrets = settings.secrets](std::string_view text) { return secrets.scrub(text); };
  log::configure(settings.log);
  raise_descriptor_limit();
  io::ExitWatcher owner;
  if (settings.owner_pid > 0)
    TRY(owner.watch(static_cast<int>(settings.owner_pid), [] { std::ignore = std::raise(SIGTERM); }));
  return io::run_until_done(command.run(settings));
}

Result<int> print_completions(const std::vector<std::string>& words) {
  Settings unused{.secrets = tools::Secrets(io::environment())};
  std::vector<CommandSyntax> syntaxes;
  for (const Command& command : commands) syntaxes.push_back(command.syntax(unused));
  return print(complete(syntaxes, words));
}

Result<int> dispatch(std::vector<std::string> arguments) {
  if (arguments.empty() || implies_serve(arguments.front())) arguments.insert(arguments.begin(), "serve");
  if (implies_fetch(arguments.front())) arguments.insert(arguments.begin(), "fetch");
  std::string name = arguments.front();
  arguments.erase(arguments.begin());

  if (is_one_of(name, {"help", "--help", "-h"})) {
    if (arguments.empty() || is_one_of(arguments.front(), {"help", "version"})) return print(overview);
    if (arguments.front() == "tools") return print(tools::tool_reference(tools::default_tools()));
    name = std::exchange(arguments, {"--help"}).front();
  }
  if (name == "__complete") return print_completions(arguments);
  if (is_one_of(name, {"version", "--version"}))
    return arguments.empty() ? print(concat(version(), "\n")) : fail("version takes no arguments");
  const auto* command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end()) return fail(concat("unknown command '", name, "'; see skiff help"));
  return run_command(*command, std::move(arguments));
}

}  // namespace

int run(std::vector<std::string> arguments) {
  open_missing_standard_streams();
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  const Result<int> code = dispatch(std::move(arguments));
  if (!code) report(code.error().message);
  return code.value_or(exit_failure);
}

void report(std::string_view message) {
  // The text may come from a page, which must not get to add lines or drive the terminal.
  std::string line = concat("skiff: ", message);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  std::ignore = io::write_all(STDERR_FILENO, line + '\n');
}

Result<std::unique_ptr<Browsing>> Browsing::start(Settings& settings, driver::TabOptions tab_options) {
  tab_options.fast_clock = settings.fast_clock;
  tools::StateFiles files =
      TRY(tools::StateFiles::open(settings.cookie_file, settings.cookie_jar, settings.profile_folder));
  return std::make_unique<Browsing>(settings, tab_options, std::move(files));
}

Browsing::Browsing(Settings& settings, driver::TabOptions tab_options, tools::StateFiles files)
    : launcher(settings.browser, settings.network),
      environment{launcher, settings.secrets, tab_options, settings.download_folder},
      session(environment, "default", std::move(files)) {}

Task<Result<int>> run_in_session(tools::Session& session, Task<Result<int>> work) {
  const io::Promise<Result<int>> outcome;
  io::on_termination_signal([outcome] { outcome.resolve(0); });
  io::Jobs running;
  running.start(io::resolve_with(outcome, std::move(work)));
  const Result<int> code = co_await outcome;
  running.cancel_all();

  const Result<void> saved =
      co_await io::within(save_time, {{}, "the browser did not answer"}, session.save_files());
  if (saved) co_return code;
  if (!code) report(code.error().message);
  co_return fail("cookies and storage were not saved: " + saved.error().message);
}

}  // namespace skiff::cli
