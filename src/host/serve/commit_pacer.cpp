#include "host/serve/commit_pacer.h"

namespace skiff::serve {
namespace {

constexpr io::Milliseconds pause_ms = 15;
// Forgetting an address only costs a pause.
constexpr size_t max_sessions = 1024;

}  // namespace

void CommitPacer::note_command(const cdp::Envelope& command) {
  if (command.method != "Page.navigate") return;
  if (asked_.size() >= max_sessions) asked_.clear();
  asked_[std::string(command.session)] = command.parse_params().value_or(Json())["url"].string();
}

bool CommitPacer::is_unasked_commit(std::string_view message) const {
  // The method comes before the parameters, which may be long.
  if (!message.substr(0, 128).contains(R"("method":"Page.frameNavigated")")) return false;
  const Json event = Json::parse(message).value_or(Json());
  const Json& frame = event["params"]["frame"];
  if (frame.contains("parentId")) return false;
  const auto asked = asked_.find(event["sessionId"].string());
  return asked == asked_.end() || asked->second != frame["url"].string() + frame["urlFragment"].string();
}

void CommitPacer::send(std::string_view message) {
  if (held_.empty()) {
    if (!is_unasked_commit(message)) return deliver_(message);
    pause_.start(pause_ms, [this] { flush(); });
  }
  held_.emplace_back(message);
}

void CommitPacer::flush() {
  pause_.cancel();
  for (const std::string& message : std::exchange(held_, {})) deliver_(message);
}

}  // namespace skiff::serve
