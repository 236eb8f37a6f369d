#pragma once

#include <array>
#include <span>

#include "base/json.h"

// A conversation with a model, in no provider's format.
namespace skiff::agent {

struct Attachment {
  std::string data_url() const;

  std::string name;
  std::string media_type;
  std::string base64;
};

struct ToolCall {
  // Takes the arguments as the JSON text that most providers send.
  void set_arguments(std::string_view text);

  std::string id;
  std::string name;
  Json arguments = Json::object();
  // Why the arguments could not be read.
  std::string problem;
};

struct ToolResult {
  std::string call_id;
  std::string name;
  std::string text;
  std::optional<Attachment> picture;
  bool is_error = false;
};

struct Message {
  enum class Role : uint8_t { User, Model, Tools };

  Role role = Role::User;
  std::string text;
  std::vector<Attachment> attachments;
  std::vector<ToolCall> calls;
  // One for each call of the message before.
  std::vector<ToolResult> results;
  // What the provider wants back unchanged, such as signed reasoning. Only its own model can read it.
  Json native;
};

// Tokens. `prompt` includes those read from the cache and written to it.
struct Usage {
  Usage& operator+=(const Usage& more);
  std::string describe() const;

  int64_t prompt = 0;
  int64_t completion = 0;
  int64_t cached = 0;
  int64_t cache_creation = 0;
};

inline constexpr std::array<std::string_view, 6> efforts{"none", "minimal", "low", "medium", "high", "xhigh"};

struct ToolOffer {
  std::string_view name;
  std::string_view description;
  Json schema;
};

struct Question {
  std::string_view system;
  std::span<const Message> messages;
  std::span<const ToolOffer> tools;
  // Empty leaves it to the provider.
  std::string_view effort;
  int64_t max_tokens = 0;
  bool streams = false;
};

struct Answer {
  Message message{.role = Message::Role::Model};
  Usage usage;
  std::optional<std::string> refusal;
  bool is_cut_short = false;
};

// Nine letters and digits, which is all that the strictest provider takes.
std::string new_call_id();

}  // namespace skiff::agent
