#include "host/agent/repl/repl.h"

#include <unistd.h>

#include "base/json_indent.h"
#include "base/strings.h"
#include "host/agent/prompts.h"
#include "host/agent/repl/arguments.h"
#include "host/agent/repl/settings.h"
#include "host/agent/saving.h"
#include "host/io/files.h"
#include "host/io/terminal.h"
#include "host/script/runner.h"
#include "host/tools/arguments.h"
#include "host/tools/call.h"

namespace skiff::agent {
namespace {

void tell(std::string_view text) { io::print_line(STDERR_FILENO, text); }

void print_data(std::string_view text) {
  const bool is_json = (text.starts_with('{') || text.starts_with('[')) && Json::parse(text);
  if (!text.empty()) io::print_line(STDOUT_FILENO, is_json ? indent_json(text) : std::string(text));
}

// The others only say that they have done something.
bool gives_data(const tools::Tool& tool) {
  return !tool.has(tools::Recorded) || is_one_of(tool.name, {"evaluate", "extract", "downloads"});
}

std::unexpected<Error> misuse(std::string_view name, std::string_view reason) {
  return fail(concat(name, ": ", reason, ". Try /help ", name, "."));
}

struct CommandLine {
  // `line` starts with a slash.
  explicit CommandLine(std::string_view line)
      : name(line.substr(1, line.find_first_of(" \t\n") - 1)), rest(trim(line.substr(name.size() + 1))) {}

  std::string_view name;
  std::string_view rest;
};

bool is_unfinished(std::string_view text) {
  const tools::Tool* tool = text.starts_with('/') ? find_tool(CommandLine(text).name) : nullptr;
  return tool && parse_arguments(*tool, CommandLine(text).rest).error_or(Error()).kind == open_block;
}

class Repl {
 public:
  Repl(Agent& agent, Console& console, Preferences& preferences)
      : agent_(agent), console_(console), preferences_(preferences) {}

  Task<> run() {
    while (!has_quit_) {
      const TypedLine entry = co_await read_entry();
      if (entry.kind == TypedLine::Kind::End) break;
      // With no terminal there is no half-typed line for Ctrl-C to drop.
      if (entry.kind == TypedLine::Kind::Interrupted && !console_.is_terminal()) break;
      std::string_view text = trim(entry.text);
      if (text.starts_with(mode_key())) {
        is_in_js_mode_ = !is_in_js_mode_;
        text = trim(text.substr(1));
      }
      if (text.empty()) continue;
      console_.remember(secrets().scrub_script(text));
      if (const Result<void> done = co_await perform(text); !done)
        tell(secrets().scrub(done.error().message));
    }
  }

 private:
  const tools::Secrets& secrets() const { return agent_.session.secrets(); }
  char mode_key() const { return is_in_js_mode_ ? leave_js_key : enter_js_key; }

  Task<TypedLine> read_entry() {
    const auto complete = [this](std::string_view line) { return complete_line(line, secrets()); };
    TypedLine entry = co_await console_.read({is_in_js_mode_ ? "js> " : "skiff> ", mode_key(), complete});
    while (!is_in_js_mode_ && is_unfinished(trim(entry.text))) {
      const TypedLine more = co_await console_.read({.text = "... "});
      if (more.kind == TypedLine::Kind::Interrupted) co_return more;
      if (more.kind == TypedLine::Kind::End) break;
      entry.text += '\n' + more.text;
    }
    co_return entry;
  }

  template <class T>
  Task<Result<T>> interruptible(Task<Result<T>> work) {
    return io::unless(console_.next_interrupt(), {{}, "Cancelled."}, std::move(work));
  }

  Task<Result<void>> perform(std::string_view text) {
    if (is_in_js_mode_) co_return co_await interruptible(run_js(text));
    if (text.starts_with('#')) co_return {};
    if (!text.starts_with('/')) co_return co_await take_turn(text, text);
    const CommandLine line(text);
    if (const tools::Tool* tool = find_tool(line.name))
      co_return co_await interruptible(run_tool(*tool, line.rest));
    const OwnCommand* command = find_own_command(line.name);
    if (!command) co_return unknown_command(line.name);
    co_return co_await run_own(*command, line.rest);
  }

  Task<Result<void>> run_tool(const tools::Tool& tool, std::string_view text) {
    const Result<Json> arguments = parse_arguments(tool, text);
    const Result<Json> checked =
        arguments.and_then([&](const Json& given) { return tools::check_arguments(tool, given, secrets()); });
    if (!checked) co_return misuse(tool.name, checked.error().message);
    const tools::Reply reply = co_await agent_.run_command(tool, *arguments);
    if (reply.is_error) co_return fail(reply.text);
    gives_data(tool) ? print_data(reply.text) : tell(reply.text);
    co_return {};
  }

  Task<Result<void>> run_js(std::string_view code) {
    const driver::Tab* before = agent_.session.current_tab();
    const std::string target = before ? before->target() : "";
    const uint64_t logged = before ? before->log().line_count() : 0;
    const tools::Reply reply = co_await agent_.run_command(*find_tool("evaluate"), {{"script", code}});
    if (const driver::Tab* tab = agent_.session.current_tab(); tab && tab->target() == target)
      if (const std::string lines = tab->log().lines_since(logged); !lines.empty())
        io::print_line(STDOUT_FILENO, secrets().scrub(lines));
    if (reply.is_error) co_return fail(reply.text);
    print_data(reply.text);
    co_return {};
  }

  Task<Result<void>> take_turn(std::string_view prompt, std::string_view label) {
    if (!agent_.model())
      co_return fail("That needs a model; see /help provider. /help lists the commands that need none.");
    const std::string answer =
        CO_TRY(interruptible(agent_.run_turn({.text = std::string(prompt)}, std::string(label))));
    if (!agent_.streams) io::print_line(STDOUT_FILENO, answer);
    co_return {};
  }

  Task<Result<void>> run_own(const OwnCommand& command, std::string_view rest) {
    const std::string_view name = command.name;
    if (command.usage.empty() && !rest.empty()) co_return misuse(name, "it takes no arguments");
    const Result<std::string> value = take_value(rest);
    if (!value) co_return misuse(name, value.error().message);
    if (name == "save") co_return co_await save(*value, rest);
    if (!rest.empty()) co_return misuse(name, "it takes one value; quote one that has spaces");

    if (name == "login") co_return co_await take_turn(prompts::login, "Log in");
    if (name == "logout") co_return co_await take_turn(prompts::logout, "Log out");
    if (name == "acceptCookies") co_return co_await take_turn(prompts::accept_cookies, "Accept the cookies");
    if (name == "load") co_return co_await load(*value);
    if (is_setting(name)) co_return change_setting(command, *value);
    if (name == "help") print_data(CO_UNWRAP(help_text(*value)));
    if (name == "usage") print_data(agent_.client.usage.describe());
    if (name == "reset") CO_TRY(interruptible(agent_.session.start_afresh()));
    if (name == "clear" || name == "reset") {
      agent_.clear();
      save_path_.clear();
      tell(name == "clear" ? "Cleared. The page and cookies stay." : "Started a new browser session.");
    }
    has_quit_ = name == "quit";
    co_return {};
  }

  Result<void> change_setting(const OwnCommand& command, std::string value) {
    if (!command.choices.empty()) value = to_ascii_lower(value);
    if (!value.empty() && !command.choices.empty() && !std::ranges::contains(command.choices, value))
      return misuse(command.name, concat("'", value, "' is not one of: ", join(command.choices, ", ")));
    const std::string state = TRY(show_or_set(agent_, preferences_, command.name, value));
    value.empty() ? print_data(state) : tell(state);
    return {};
  }

  Task<Result<void>> load(std::string path) {
    if (path.empty() || path == "-") co_return misuse("load", "it needs a script's path");
    script::Source source = CO_UNWRAP(script::Source::read(path));
    co_return co_await script::run_script(agent_.session, std::move(source), console_.next_interrupt());
  }

  Task<Result<SaveMode>> ask_about_existing(const std::string& path) {
    std::vector<std::string_view> choices{"update", "append", "replace"};
    if (!agent_.model()) choices.erase(choices.begin());
    const std::optional<size_t> chosen = co_await console_.choose(path + " exists:", choices);
    if (!chosen) co_return fail("Not saved.");
    if (choices[*chosen] == "update") co_return SaveMode::Update;
    co_return choices[*chosen] == "append" ? SaveMode::Append : SaveMode::Replace;
  }

  Task<Result<void>> save(std::string name, std::string_view wish) {
    std::string path = name.empty() ? save_path_ : script_path(name);
    if (path.empty()) path = concat("session-", to_ascii_lower(io::random_hex(4)), ".js");
    if (!save_path_.empty() && io::real_path(path) != io::real_path(save_path_))
      co_return fail(concat("This session saves to ", save_path_, "; /clear starts another script."));
    SaveMode mode = agent_.model() ? SaveMode::Update : SaveMode::Append;
    if (save_path_.empty() && io::exists(path)) mode = CO_TRY(ask_about_existing(path));
    tell(CO_TRY(interruptible(save_script(agent_, path, mode, std::string(wish)))));
    save_path_ = path;
    co_return {};
  }

  Agent& agent_;
  Console& console_;
  Preferences& preferences_;
  std::string save_path_;
  bool is_in_js_mode_ = false;
  bool has_quit_ = false;
};

}  // namespace

Task<> run_repl(Agent& agent, Console& console, Preferences& preferences) {
  Repl repl(agent, console, preferences);
  co_await repl.run();
}

}  // namespace skiff::agent
