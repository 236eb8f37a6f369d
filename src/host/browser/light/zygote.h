#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/channel.h"
#include "host/browser/browser.h"
#include "host/io/process.h"
#include "host/io/stream.h"

namespace skiff::browser {

// The process that forks engine processes; see docs/channel.md. If it dies, the next fork starts another.
class Zygote {
 public:
  using ChildId = uint32_t;
  // Gets a clause that says why the process ended.
  using ExitHandler = std::function<void(const std::string& reason)>;
  struct Child {
    ChildId id;
    io::Fd socket;
  };

  explicit Zygote(const Options& options) : options_(options) {}
  Zygote(const Zygote&) = delete;
  Zygote& operator=(const Zygote&) = delete;
  ~Zygote();

  Result<void> start();
  Result<Child> fork(ExitHandler on_exit);
  // Its exit handler is not called.
  void kill(ChildId child);
  size_t child_count() const { return children_.size(); }

 private:
  Result<void> send(channel::ZygoteMessage message, int attached_fd);
  void receive();
  int stop();
  std::string explain_exit(int wait_status) const;

  const Options& options_;
  std::unique_ptr<io::ChildProcess> process_;
  io::Fd control_;
  std::unique_ptr<io::Stream> diagnostics_;
  std::optional<io::FdWatcher> watcher_;
  std::map<ChildId, ExitHandler> children_;
  ChildId last_child_ = 0;
};

}  // namespace skiff::browser
