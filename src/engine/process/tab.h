#pragma once

#include <list>

#include "base/channel.h"
#include "engine/devtools/dev_tools.h"
#include "engine/page/page.h"
#include "engine/process/window_link.h"

namespace skiff::process {

// What an engine process holds: a page, and the popups that can reach it. The zygote builds one, at
// about:blank, and each fork runs its copy.
class Tab final : runtime::EventLoop::Delegate {
 public:
  Tab();
  // Until the host closes the socket.
  [[noreturn]] void run(int socket);

 private:
  void receive(const channel::Message& message);
  void apply_settings(const Json& settings);
  void run_task(runtime::Task& task) override;
  bool on_idle() override;
  void flush();
  // popup_wait.cpp
  void announce_popup(const page::Frame& opener, const page::Frame& popup, const url::Url& url);

  struct Target {
    explicit Target(const web::Document* opener) : page(opener) {}

    page::Page page;
    WindowLink window{page};
    devtools::DevTools devtools{page};
  };

  Target* find_target(const std::string& id);
  Target& target_of(const std::string& session);
  static void enter_process(Target& target, const Json& notice);
  void handle_cdp(std::string_view json);
  void wait_for_answer(page::OpenDialog& dialog);
  void detach(Target& target, const std::string& session);

  std::list<Target> targets_;
  // The others belong to the first target.
  std::map<std::string, Target*> popup_sessions_;
  double last_flush_ms_ = 0;
};

}  // namespace skiff::process
