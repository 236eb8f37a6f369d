#pragma once

#include <functional>

#include "host/agent/model/providers.h"
#include "host/net/transport.h"

namespace skiff::agent {

// Talks to providers, and counts the tokens.
class ModelClient {
 public:
  struct Listener {
    // The next part of a streamed answer.
    std::function<void(std::string_view text)> on_text;
    // Why it is asking again. Text that has come so far is void.
    std::function<void(const std::string& reason)> on_retry;
  };

  // Takes the proxy and the certificates from the pages' options, but none of their limits or blocks.
  explicit ModelClient(const net::Options& page_options);

  // Tries again after failures that pass, and without a setting that the model turns out not to have.
  Task<Result<Answer>> ask(Model& model, Question question, Listener listener);
  // Sorted.
  Task<Result<std::vector<std::string>>> list_models(const Model& model, io::Milliseconds timeout);

  Usage usage;

 private:
  Task<Result<net::Response>> send(const Model& model, net::Request request);
  Task<Result<Answer>> ask_once(const Model& model, const Question& question, const Listener& listener);

  net::Options options_;
  net::Transport transport_{options_};
  // What the last refusal's Retry-After asked for.
  std::optional<io::Milliseconds> asked_delay_;
};

}  // namespace skiff::agent
