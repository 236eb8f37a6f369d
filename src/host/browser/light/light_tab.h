#pragma once

#include <set>

#include "host/browser/light/engine_process.h"
#include "host/browser/watchdog.h"
#include "host/cdp/message.h"

namespace skiff::browser {

// A page target of the light engine. It outlives its process: after a crash, commands fail with the reason
// until a navigation puts a fresh process under it, with each session's settings replayed.
class LightTab final : private EngineProcess::Owner {
 public:
  using Deliver = std::function<void(std::string_view message)>;

  LightTab(const Options& options, net::Network& network, Zygote& zygote, std::shared_ptr<Context> context,
           std::string id);
  LightTab(const LightTab&) = delete;
  LightTab& operator=(const LightTab&) = delete;
  ~LightTab() override;

  Result<void> start_process();
  // Instead, for a popup that its opener's process has made.
  void join_process_of(const LightTab& opener);
  // Closes one that gets no tab.
  void refuse_popup(const std::string& id) { process_->notify("window.discard", {{"targetId", id}}); }
  const std::string& id() const { return id_; }
  Context& context() const { return *context_; }
  Json target_info() const;

  void attach(const std::string& session, Deliver deliver);
  void detach(const std::string& session);
  // `message` is the whole command, of an attached session.
  void send(const cdp::Envelope& command, std::string_view message);
  // Navigates on nobody's behalf. `initiator_url` is the page that asked for it, if one did.
  void open(const std::string& url, const std::string& initiator_url = {});

  // The tab whose page opened this one; empty if a client did.
  std::string opener_id;
  // The page wants a new window, or this one closed.
  std::function<void(const Json& notice)> on_window_request;

 private:
  struct Setting {
    std::string method;
    Json params;
  };
  struct Session {
    Deliver deliver;
    // Only replies to these reach the client.
    std::multiset<int64_t> pending;
    std::vector<Setting> settings;
    // The id of its latest Page.navigate.
    std::optional<int64_t> navigation;
  };

  void on_cdp_message(std::string_view message) override;
  void on_notice(const Json& notice) override { on_window_request(notice); }
  void on_process_ended(const std::string& reason) override;
  void observe_event(const cdp::Envelope& event);
  void remember_setting(Session& session, const cdp::Envelope& command);
  void prepare_navigation(const Json& params);
  Result<void> revive();
  Task<> answer_await_document(std::string session, int64_t id, io::Milliseconds timeout);
  void watch_if_awaited();

  const Options& options_;
  net::Network& network_;
  Zygote& zygote_;
  std::shared_ptr<Context> context_;
  std::string id_;
  std::string url_ = "about:blank";
  std::map<std::string, Session, std::less<>> sessions_;
  std::shared_ptr<TabLoader> loader_;
  std::shared_ptr<store::LocalStorage> session_storage_ = std::make_shared<store::LocalStorage>();
  std::shared_ptr<EngineProcess> process_;
  bool has_joined_ = false;
  std::string crash_reason_;
  bool has_open_dialog_ = false;
  Watchdog watchdog_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
