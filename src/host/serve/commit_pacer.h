#pragma once

#include <functional>
#include <string>
#include <vector>

#include "host/cdp/message.h"
#include "host/io/loop.h"

namespace skiff::serve {

// Chromium leaves a pause between a reply and the next commit, and clients count on it: one that reads both
// at once may note the reply's address after the commit's. This keeps that pause before each top-level commit
// at an address that the client did not name. The order of messages stays.
class CommitPacer {
 public:
  explicit CommitPacer(std::function<void(std::string_view)> deliver) : deliver_(std::move(deliver)) {}

  void note_command(const cdp::Envelope& command);
  void send(std::string_view message);
  // Ends the pause, if there is one.
  void flush();

 private:
  bool is_unasked_commit(std::string_view message) const;

  std::function<void(std::string_view)> deliver_;
  // The last address given to Page.navigate, by session.
  std::unordered_map<std::string, std::string> asked_;
  std::vector<std::string> held_;
  io::Timer pause_;
};

}  // namespace skiff::serve
