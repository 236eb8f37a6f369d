#include <unistd.h>

#include "base/strings.h"
#include "base/version.h"
#include "host/agent/attachments.h"
#include "host/agent/model_choice.h"
#include "host/agent/repl/repl.h"
#include "host/agent/saving.h"
#include "host/cli/commands.h"
#include "host/cli/syntax.h"
#include "host/io/terminal.h"

namespace skiff::cli {
namespace {

using agent::Agent;

constexpr int exit_cancelled = 130;
constexpr io::Milliseconds listing_time = 30000;

void tell(std::string_view text) { io::print_line(STDERR_FILENO, text); }

Result<void> check_conflicts(const Settings& settings) {
  const auto given = [&](std::string_view flag) { return settings.given_flags.contains(flag); };
  for (const std::string_view flag : {"task", "list-models", "url"})
    if (given(flag) && !settings.operands.empty()) return fail(concat("--", flag, " conflicts with FILE"));
  for (const std::string_view flag : {"save", "attach"})
    if (given(flag) && !given("task")) return fail(concat("--", flag, " needs --task"));
  if (given("task") && trim(settings.agent.task).empty()) return fail("--task is empty");
  if (given("save") && settings.agent.save_path.empty()) return fail("--save needs a file's name");
  return {};
}

// Flags win over what is remembered.
void apply_choices(Agent& agent, Settings& settings, const Json& remembered) {
  const AgentSettings& flags = settings.agent;
  const bool is_task = !flags.task.empty();
  const auto chosen = [&](const std::string& flag, std::string_view key) {
    return flag.empty() ? remembered[key].string() : flag;
  };
  if (settings.given_flags.contains("system-prompt")) agent.system_prompt = flags.system_prompt;
  agent.effort = chosen(flags.effort, "effort");
  agent.default_effort = is_task ? "medium" : "low";
  agent.streams = !is_task && remembered["stream"].boolean(true);
  agent.verbosity = chosen(flags.verbosity, "verbosity");
  if (agent.verbosity.empty()) agent.verbosity = is_task && !isatty(STDERR_FILENO) ? "high" : "low";
  if (const std::string search = chosen(flags.search_engine, "search_engine"); search != "auto")
    agent.session.environment().search_provider = search;
  if (agent.verbosity == "high" || settings.given_flags.contains("log-level")) return;
  settings.log.level = log::Level::Error;
  log::configure(settings.log);
}

Task<Result<std::optional<agent::Model>>> wished_model(agent::ModelClient& client, const AgentSettings& flags,
                                                       const Json& remembered,
                                                       agent::ProviderChooser chooser = {}) {
  return agent::choose_model(client, {flags.provider, flags.model, flags.base_url}, remembered,
                             std::move(chooser));
}

Task<Result<void>> open_first_page(Agent& agent, const std::string& url) {
  if (url.empty()) co_return {};
  const tools::Reply reply = co_await agent.run_command(*agent::find_tool("goto"), {{"url", url}});
  if (reply.is_error) co_return fail("--url: " + reply.text);
  co_return {};
}

Task<Result<int>> list_models(const Settings& settings, const Json& remembered) {
  agent::ModelClient client(settings.network);
  const std::optional<agent::Model> model = CO_TRY(wished_model(client, settings.agent, remembered));
  if (!model) co_return fail(agent::no_model_advice());
  for (const std::string& name : CO_TRY(client.list_models(*model, listing_time)))
    io::print_line(STDOUT_FILENO, name);
  co_return 0;
}

Task<Result<int>> do_task(Agent& agent, const AgentSettings& flags, agent::Message prompt) {
  CO_TRY(open_first_page(agent, flags.url));
  const std::string answer = CO_TRY(agent.run_turn(std::move(prompt), flags.task));
  if (flags.save_path.empty()) {
    CO_UNWRAP(io::print(STDOUT_FILENO, concat(answer, answer.ends_with('\n') ? "" : "\n")));
    co_return 0;
  }
  const Result<std::string> saved =
      co_await agent::save_script(agent, agent::script_path(flags.save_path), agent::SaveMode::Replace, {});
  // The task's work is not to be lost with the script.
  if (!saved)
    tell(concat("The answer: ", answer, "\nThe recording:\n", agent.recording.text(agent.session.secrets())));
  tell(CO_UNWRAP(saved));
  co_return 0;
}

Task<Result<int>> run_task(Agent& agent, const AgentSettings& flags, const Json& remembered) {
  agent::Message prompt{.text = flags.task};
  for (const std::string& path : flags.attachments) CO_UNWRAP(agent::attach_file(prompt, path));
  const io::Promise<> interrupt;
  const io::SignalWatcher signals({SIGINT, SIGTERM, SIGHUP}, [interrupt] { interrupt.resolve(); });
  agent.set_model(CO_TRY(wished_model(agent.client, flags, remembered)));
  if (!agent.model()) {
    tell(agent::no_model_advice());
    co_return exit_failure;
  }
  const Result<int> code = co_await io::unless(interrupt, {{}, "the task was interrupted"},
                                               do_task(agent, flags, std::move(prompt)));
  tell("$usage " + agent.client.usage.describe());
  co_return code;
}

Task<Result<const agent::Provider*>> ask_for_provider(agent::Console& console,
                                                      std::vector<const agent::Provider*> candidates) {
  std::vector<std::string_view> names;
  for (const agent::Provider* provider : candidates) names.push_back(provider->name);
  const std::optional<size_t> chosen = co_await console.choose("Several keys are set. Provider:", names);
  if (!chosen) co_return fail(driver::cancelled, "no provider was chosen");
  co_return candidates[*chosen];
}

Task<Result<void>> prepare_repl(Agent& agent, const AgentSettings& flags, agent::Console& console,
                                const Json& remembered) {
  const bool was_turned_off = remembered.contains("provider") && remembered["provider"].is_null();
  if (!flags.has_no_model && !(was_turned_off && flags.provider.empty())) {
    agent::ProviderChooser chooser;
    if (console.is_terminal()) chooser = std::bind_front(ask_for_provider, std::ref(console));
    agent.set_model(CO_TRY(wished_model(agent.client, flags, remembered, chooser)));
    if (!agent.model()) tell(agent::no_model_advice() + " Slash commands work without one.");
  }
  if (const std::optional<agent::Model>& model = agent.model(); console.is_terminal())
    tell(concat("Skiff ", version(), ", ",
                model ? trim(concat(model->provider->name, " ", model->name)) : "no model",
                ". /help lists the commands."));
  if (const Result<void> opened = co_await open_first_page(agent, flags.url); !opened)
    tell(opened.error().message);
  co_return {};
}

Task<Result<int>> converse(Agent& agent, const AgentSettings& flags, agent::Preferences& preferences) {
  agent::Console console;
  const Result<void> prepared =
      co_await io::unless(console.next_interrupt(), {driver::cancelled},
                          prepare_repl(agent, flags, console, preferences.values()));
  if (!prepared && prepared.error().kind == driver::cancelled) co_return exit_cancelled;
  CO_UNWRAP(prepared);
  co_await agent::run_repl(agent, console, preferences);
  co_return 0;
}

}  // namespace

CommandSyntax agent_syntax(Settings& settings) {
  AgentSettings& flags = settings.agent;
  const auto choice = [](std::string& setting, std::span<const std::string_view> names) {
    return set_choice(setting, {names.begin(), names.end()});
  };
  return {
      .name = "agent",
      .summary = "Browse by commands or with a model, and save the session as a script. With FILE, run that.",
      .operand_name = "FILE",
      .own_flags =
          {{"task", "TEXT", "Do one task, print the answer and exit", set_text(flags.task)},
           {"save", "PATH", "With --task: write a script that repeats it", set_text(flags.save_path)},
           {"attach", "PATH", "With --task: add a file; -a for short; repeatable",
            append_to(flags.attachments), 'a'},
           {"url", "URL", "Open this page first", set_text(flags.url)},
           {"provider", "P", "anthropic, gemini, openai, ollama and others (by the keys that are set)",
            choice(flags.provider, agent::provider_names())},
           {"model", "M", "The model (the provider's default)", set_text(flags.model)},
           {"base-url", "URL", "Where the provider's API is", set_text(flags.base_url)},
           {"list-models", "", "Print the provider's models and exit", set_bool(flags.lists_models)},
           {"no-llm", "", "Slash commands only", set_bool(flags.has_no_model)},
           {"system-prompt", "TEXT", "Replace the system prompt", set_text(flags.system_prompt)},
           {"effort", "E", "none, minimal, low, medium, high or xhigh", choice(flags.effort, agent::efforts)},
           {"verbosity", "V", "low, medium (calls) or high (results too)",
            choice(flags.verbosity, agent::verbosities)},
           {"search-engine", "S", "auto (default), brave, tavily, exa or keenable",
            choice(flags.search_engine, agent::search_engines)}},
      .common_flags = common_flags(settings)};
}

Task<Result<int>> run_agent(Settings& settings) {
  CO_UNWRAP(check_conflicts(settings));
  if (!settings.operands.empty()) co_return co_await run_script_file(settings);
  agent::Preferences preferences = agent::Preferences::load();
  if (settings.agent.lists_models) co_return co_await list_models(settings, preferences.values());

  const std::unique_ptr<Browsing> browsing = CO_UNWRAP(Browsing::start(settings));
  Agent agent(browsing->session);
  apply_choices(agent, settings, preferences.values());
  co_return co_await run_in_session(
      browsing->session, settings.agent.task.empty() ? converse(agent, settings.agent, preferences)
                                                     : run_task(agent, settings.agent, preferences.values()));
}

}  // namespace skiff::cli
