#include "host/agent/agent.h"

#include <unistd.h>

#include "base/strings.h"
#include "host/agent/model_choice.h"
#include "host/agent/prompts.h"
#include "host/io/terminal.h"
#include "host/tools/arguments.h"
#include "host/tools/call.h"
#include "host/tools/default/default_tools.h"
#include "host/tools/schema.h"

namespace skiff::agent {
namespace {

constexpr int max_rounds = 100;
constexpr int max_calls = 200;
constexpr int64_t max_round_tokens = 4096;

const std::vector<ToolOffer>& offers() {
  static const std::vector<ToolOffer> all = [] {
    std::vector<ToolOffer> described;
    for (const tools::Tool* tool : offered_tools())
      described.push_back(
          {tool->name, tool->description, tools::describe_for_mcp(*tool).take("inputSchema")});
    return described;
  }();
  return all;
}

ToolResult refusal_of(const ToolCall& call, std::string text) {
  return {.call_id = call.id, .name = call.name, .text = std::move(text), .is_error = true};
}

void tell(std::string_view line) { io::print_line(STDERR_FILENO, line); }

}  // namespace

const std::vector<const tools::Tool*>& offered_tools() {
  static const std::vector<const tools::Tool*> all = [] {
    std::vector<const tools::Tool*> offered;
    for (const tools::Tool& tool : tools::default_tools())
      if (!tool.has(tools::McpOnly)) offered.push_back(&tool);
    return offered;
  }();
  return all;
}

const tools::Tool* find_tool(std::string_view name) {
  for (const tools::Tool* tool : offered_tools())
    if (equals_ignoring_case(tool->name, name)) return tool;
  return nullptr;
}

Agent::Agent(tools::Session& session)
    : session(session),
      client(session.environment().launcher.network().options()),
      system_prompt(prompts::system) {}

void Agent::set_model(std::optional<Model> model) {
  model_ = std::move(model);
  conversation.make_portable();
}

std::string_view Agent::current_effort() const {
  if (!effort.empty()) return effort;
  return model_ && model_->provider->name == "mistral" ? "none" : default_effort;
}

void Agent::clear() {
  conversation = {};
  recording = {};
  client.usage = {};
  session.last_tree = {};
  knows_node_ids_ = false;
}

Task<tools::Reply> Agent::call(const tools::Tool& tool, Json arguments, bool shows_pictures) {
  const Json given = tools::given_arguments(tool, arguments);
  if (tool.name == "screenshot" && !shows_pictures && !given.contains("path"))
    co_return tools::error_reply({{}, std::string(tools::cannot_show_pictures)});
  if (!knows_node_ids_ && given.contains("backendNodeId") && !given.contains("selector"))
    co_return tools::error_reply(
        {driver::node_not_found, "node ids were cleared; read tree for current ids"});
  tools::Reply reply = co_await recording.call(tool, session, std::move(arguments));
  knows_node_ids_ |= !reply.is_error && (tool.name == "tree" || reply.text.contains("backendNodeId"));
  co_return reply;
}

Task<tools::Reply> Agent::run_command(const tools::Tool& tool, Json arguments) {
  const tools::Reply reply = co_await call(tool, arguments, false);
  ToolCall seen{.id = new_call_id(),
                .name = std::string(tool.name),
                .arguments = session.secrets().scrub_strings(arguments)};
  ToolResult result = result_for_model(seen, reply);
  conversation.add_command(std::move(seen), std::move(result));
  co_return reply;
}

Task<ToolResult> Agent::serve(const ToolCall& asked) {
  if (verbosity != "low")
    tell(concat("[tool: ", asked.name, "] ", session.secrets().scrub(asked.arguments.dump())));
  const tools::Tool* tool = find_tool(asked.name);
  ToolResult result = refusal_of(asked, tool ? "Error: " + asked.problem : "Unknown tool: " + asked.name);
  std::string shown = result.text;
  if (tool && asked.problem.empty()) {
    const tools::Reply reply = co_await call(*tool, asked.arguments, model_->api().shows_pictures);
    result = result_for_model(asked, reply);
    shown = reply.text;
  }
  if (verbosity == "high") tell(concat("[result: ", asked.name, "] ", shown));
  co_return result;
}

Task<Result<Answer>> Agent::ask(Question question) {
  if (!model_) co_return fail("there is no model; set an API key, or choose one with /provider");
  CO_TRY(complete_model(client, *model_));
  bool is_line_open = false;
  const auto end_line = [&] {
    if (std::exchange(is_line_open, false)) io::print_line(STDOUT_FILENO, "");
  };
  const std::shared_ptr<void> on_exit(nullptr, [&](void*) { end_line(); });
  const ModelClient::Listener listener{.on_text =
                                           [&](std::string_view text) {
                                             std::ignore = io::print(STDOUT_FILENO, text);
                                             if (!text.empty()) is_line_open = !text.ends_with('\n');
                                           },
                                       .on_retry =
                                           [&](const std::string& reason) {
                                             end_line();
                                             tell(reason);
                                           }};
  Answer answer = CO_TRY(client.ask(*model_, question, listener));
  if (!answer.refusal) co_return answer;
  const std::string& reason = answer.refusal->empty() ? answer.message.text : *answer.refusal;
  co_return fail(concat("the model refused", reason.empty() ? "" : ": ", reason));
}

Task<Result<Answer>> Agent::ask_aside(std::string system, Message prompt, std::string_view effort_level,
                                      int64_t max_tokens) {
  prompt.text = session.secrets().scrub(prompt.text);
  co_return co_await ask(
      {.system = system, .messages = {&prompt, 1}, .effort = effort_level, .max_tokens = max_tokens});
}

Task<Result<Message>> Agent::ask_for_final_answer(std::span<const Message> messages) {
  Message prompt{.text = concat(transcript_of(messages), "User: ", prompts::final_answer)};
  for (const Message& message : messages) prompt.attachments.append_range(message.attachments);
  const std::string system = session.secrets().scrub(system_prompt);
  Answer answer = CO_TRY(ask({system, {&prompt, 1}, {}, current_effort(), max_round_tokens, streams}));
  if (trim(answer.message.text).empty()) co_return fail("the model gave no answer");
  co_return Message{.role = Message::Role::Model, .text = std::move(answer.message.text)};
}

Task<Result<std::string>> Agent::run_turn(Message prompt, std::string label) {
  prompt.text = session.secrets().scrub(prompt.text);
  const std::string system = session.secrets().scrub(system_prompt);
  std::vector<Message> messages = conversation.followed_by(std::move(prompt));
  recording.begin_turn(std::move(label));
  const std::shared_ptr<void> on_exit(nullptr, [this](void*) { recording.end_turn(); });

  for (int round = 0, calls = 0; round < max_rounds && calls < max_calls; ++round) {
    Answer answer = CO_TRY(ask({system, messages, offers(), current_effort(), max_round_tokens, streams}));
    if (answer.message.calls.empty()) {
      if (trim(answer.message.text).empty()) break;
      if (answer.is_cut_short) tell("The answer was cut short at the model's output limit.");
      messages.push_back(std::move(answer.message));
      break;
    }
    // The last call of an answer that was cut may lack arguments, and still look whole.
    if (answer.is_cut_short)
      answer.message.calls.back().problem = "the call was cut short at the output limit";
    Message results{.role = Message::Role::Tools};
    for (const ToolCall& asked : answer.message.calls)
      results.results.push_back(++calls > max_calls
                                    ? refusal_of(asked, "Error: this turn has had all its tool calls")
                                    : co_await serve(asked));
    messages.push_back(std::move(answer.message));
    messages.push_back(std::move(results));
  }
  if (messages.back().role != Message::Role::Model)
    messages.push_back(CO_TRY(ask_for_final_answer(messages)));
  std::string text = messages.back().text;
  conversation.keep(std::move(messages));
  co_return text;
}

}  // namespace skiff::agent
