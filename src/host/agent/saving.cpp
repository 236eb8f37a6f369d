#include "host/agent/saving.h"

#include "base/strings.h"
#include "host/agent/prompts.h"
#include "host/io/files.h"
#include "host/script/runner.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/schema.h"

namespace skiff::agent {
namespace {

constexpr int64_t max_script_tokens = 8192;

std::string_view one_step_higher(std::string_view effort) {
  if (effort == efforts.front() || effort == efforts.back()) return effort;
  return *std::next(std::ranges::find(efforts, effort));
}

// The first fenced block, or else all of it.
std::string code_in(std::string_view answer) {
  std::string code;
  bool is_inside = false;
  for (const std::string_view line : split(answer, '\n')) {
    if (is_inside && trim(line) == "```") break;
    if (is_inside) code += concat(line, "\n");
    is_inside |= trim(line).starts_with("```");
  }
  return concat(trim(is_inside ? code : answer), "\n");
}

std::string section(std::string_view tag, std::string_view text) {
  return concat("<", tag, ">\n", trim(text), "\n</", tag, ">\n\n");
}

Task<Result<std::string>> synthesize(Agent& agent, SaveMode mode, const std::string& earlier,
                                     const std::string& wish) {
  const tools::Secrets& secrets = agent.session.secrets();
  std::string request = section("conversation", transcript_of(agent.conversation.messages()));
  if (mode != SaveMode::Replace) request += section("script", secrets.scrub_script(earlier));
  request += section("recording", agent.recording.text(secrets, earlier));
  if (mode == SaveMode::Update) request += "Give the whole script, updated with what the recording adds.";
  if (mode == SaveMode::Append)
    request += "Give only lines to put after the script. Do not declare its names again.";
  if (mode == SaveMode::Replace) request += "Give the script.";
  if (!wish.empty()) request += " The user adds: " + wish;

  const Answer answer = CO_TRY(agent.ask_aside(
      concat(prompts::write_script, tools::script_guide(tools::default_tools())),
      {.text = std::move(request)}, one_step_higher(agent.current_effort()), max_script_tokens));
  if (answer.is_cut_short) co_return fail("the model's script was cut short at its output limit");
  const std::string code = code_in(answer.message.text);
  if (trim(code).empty()) co_return fail("the model wrote no script");
  co_return secrets.scrub_script(code);
}

}  // namespace

std::string script_path(std::string name) { return name.ends_with(".js") ? name : name + ".js"; }

Task<Result<std::string>> save_script(Agent& agent, std::string path, SaveMode mode, std::string wish) {
  if (!io::exists(path)) mode = SaveMode::Replace;
  std::string earlier = mode == SaveMode::Replace ? "" : CO_UNWRAP(script::Source::read(path)).text;
  if (!earlier.empty() && !earlier.ends_with('\n')) earlier += '\n';
  if (agent.recording.empty() && (!agent.model() || (wish.empty() && agent.conversation.messages().empty())))
    co_return fail("nothing has been recorded to save");

  const std::string added = agent.model() ? CO_TRY(synthesize(agent, mode, earlier, wish))
                                          : agent.recording.text(agent.session.secrets(), earlier);
  const std::string text = mode == SaveMode::Append ? earlier + added : added;
  if (const Result<void> compiled = co_await script::check_syntax(agent.session, {path, text}); !compiled)
    co_return fail(
        concat(path, " was not written, because it would not compile:\n", compiled.error().message));
  CO_UNWRAP(io::write_file(path, text, io::FileAccess::Shared));
  agent.recording.drop_steps();
  if (agent.model()) co_return "Saved synthesized script to " + path;
  co_return concat("Saved ", std::ranges::count(added, '\n'), " line(s) to ", path);
}

}  // namespace skiff::agent
