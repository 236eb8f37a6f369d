#pragma once

#include "base/channel.h"
#include "engine/devtools/dev_tools.h"
#include "engine/page/page.h"

namespace skiff::process {

// What an engine process holds. The zygote builds one, at about:blank, and each fork runs its copy.
class Tab final : runtime::EventLoop::Delegate {
 public:
  // Until the host closes the socket.
  [[noreturn]] void run(int socket);

 private:
  void receive(const channel::Message& message);
  void apply_settings(const Json& settings);
  void run_task(runtime::Task& task) override;
  bool on_idle() override;

  page::Page page_;
  devtools::DevTools devtools_{page_};
  double last_flush_ms_ = 0;
};

}  // namespace skiff::process
