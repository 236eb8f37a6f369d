#pragma once

#include "host/agent/model/message.h"
#include "host/tools/tool.h"

namespace skiff::agent {

// What a model is shown of a tool's reply: capped, and marked as the page's words.
ToolResult result_for_model(const ToolCall& call, const tools::Reply& reply);
// Messages as plain text, for a request that offers no tools and so may hold no calls.
std::string transcript_of(std::span<const Message> messages);

// The turns that have ended, and the user's own commands.
class Conversation {
 public:
  const std::vector<Message>& messages() const { return messages_; }

  void add_command(ToolCall call, ToolResult result);
  // The history with a new prompt after it. It becomes the history only through keep().
  std::vector<Message> followed_by(Message prompt) const;
  void keep(std::vector<Message> messages);
  // Takes out what only the model that wrote it can read.
  void make_portable();

 private:
  void trim();

  std::vector<Message> messages_;
};

}  // namespace skiff::agent
