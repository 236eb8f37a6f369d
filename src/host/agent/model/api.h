#pragma once

#include <memory>

#include "host/agent/model/message.h"
#include "host/net/message.h"

namespace skiff::agent {

struct Model;

// A failure that another try may not meet.
inline constexpr ErrorKind passing_failure{"PassingFailure"};

// Builds an answer from a response, whole or streamed. `answer.message.text` only grows.
class AnswerReader {
 public:
  virtual ~AnswerReader() = default;
  virtual Result<void> read_whole(const Json& body) = 0;
  virtual Result<void> read_event(const Json& event) = 0;
  // After the last event.
  virtual void finish() {}

  Answer answer;
  // Whether the model has said why it stopped. A stream that ends before that is broken.
  bool is_complete = false;
};

// One wire format.
struct Api {
  enum class Framing : uint8_t { ServerSentEvents, JsonLines };
  struct Listing {
    std::vector<std::string> models;
    // The path of the next page, if there is one.
    std::string next;
  };

  // OpenAI's way, which most others follow.
  static net::Headers bearer_headers(const std::string& key);
  static Listing read_data_listing(const Json& body);

  std::string (*address)(const Model& model, bool streams);
  Result<Json> (*body)(const Model& model, const Question& question);
  std::unique_ptr<AnswerReader> (*reader)();
  net::Headers (*headers)(const std::string& key) = bearer_headers;
  std::string_view listing_path = "/models";
  Listing (*read_listing)(const Json& body) = read_data_listing;
  Framing framing = Framing::ServerSentEvents;
  // Whether a tool's result can hold a picture.
  bool shows_pictures = false;
};

extern const Api anthropic_api;
extern const Api chat_api;
extern const Api gemini_api;
extern const Api ollama_api;
extern const Api responses_api;

template <class Reader>
std::unique_ptr<AnswerReader> make_reader() {
  return std::make_unique<Reader>();
}

std::unexpected<Error> cannot_attach(const Model& model, const Attachment& attachment);
// The tools as Chat Completions and Ollama list them.
Json function_tools(std::span<const ToolOffer> tools);
// Adds to a string member, which need not exist yet.
void append_to_member(Json& object, std::string_view key, std::string_view more);

}  // namespace skiff::agent
