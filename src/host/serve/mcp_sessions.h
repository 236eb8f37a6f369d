#pragma once

#include "host/serve/mcp.h"

namespace skiff::serve {

// The sessions of an HTTP server.
class McpSessions final : public tools::SessionDirectory {
 public:
  static constexpr ErrorKind gone{"SessionGone"};
  static constexpr ErrorKind full{"TooManySessions"};

  // An `idle_limit` of 0 is never.
  McpSessions(tools::Environment& environment, std::shared_ptr<McpSession> default_session, size_t limit,
              io::Milliseconds idle_limit);
  McpSessions(const McpSessions&) = delete;
  McpSessions& operator=(const McpSessions&) = delete;
  ~McpSessions() override { environment_.directory = nullptr; }

  // Makes the session if the id is new.
  Result<std::shared_ptr<McpSession>> open(const std::string& id);
  // Besides the default one.
  int64_t count() const { return std::ssize(sessions_) - 1; }
  void stop_opening() { is_opening_ = false; }

  Result<std::string> create(const std::string& name) override;
  Json list() const override;
  Result<void> close(const std::string& id) override;

 private:
  void close_idle();

  tools::Environment& environment_;
  size_t limit_;
  io::Milliseconds idle_limit_;
  bool is_opening_ = true;
  std::map<std::string, std::shared_ptr<McpSession>> sessions_;
  // The most recently closed ids, oldest first.
  std::deque<std::string> closed_;
  io::Timer sweeper_;
};

}  // namespace skiff::serve
