#pragma once

#include "host/agent/conversation.h"
#include "host/agent/model/client.h"
#include "host/script/recording.h"

namespace skiff::agent {

// The default set, less what only MCP has. Null for any other name.
const tools::Tool* find_tool(std::string_view name);
const std::vector<const tools::Tool*>& offered_tools();

// One browsing session, shared by a user and a model, and what is remembered of it.
class Agent {
 public:
  explicit Agent(tools::Session& session);

  // A call of the user's own.
  Task<tools::Reply> run_command(const tools::Tool& tool, Json arguments);
  // Lets the model work on a prompt, and gives its answer, which has been printed if `streams`. `label`
  // stands for the prompt in the recording. A turn that fails or is cancelled stays out of the history.
  Task<Result<std::string>> run_turn(Message prompt, std::string label);
  // One request with no tools, outside the history.
  Task<Result<Answer>> ask_aside(std::string system, Message prompt, std::string_view effort_level,
                                 int64_t max_tokens);

  const std::optional<Model>& model() const { return model_; }
  void set_model(std::optional<Model> model);
  // The chosen effort, or the default for the provider.
  std::string_view current_effort() const;
  // Forgets the history, the usage, the recording and node ids.
  void clear();

  tools::Session& session;
  ModelClient client;
  script::Recording recording;
  Conversation conversation;

  std::string system_prompt;
  // Empty until the user chooses.
  std::string effort;
  std::string_view default_effort = "low";
  std::string verbosity = "low";
  bool streams = false;

 private:
  Task<tools::Reply> call(const tools::Tool& tool, Json arguments, bool shows_pictures);
  Task<ToolResult> serve(const ToolCall& call);
  Task<Result<Answer>> ask(Question question);
  Task<Result<Message>> ask_for_final_answer(std::span<const Message> messages);

  std::optional<Model> model_;
  bool knows_node_ids_ = true;
};

}  // namespace skiff::agent
