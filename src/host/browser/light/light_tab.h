#pragma once

#include <list>
#include <set>

#include "host/browser/light/engine_process.h"
#include "host/browser/light/standing_settings.h"
#include "host/browser/light/window.h"
#include "host/browser/watchdog.h"
#include "host/cdp/message.h"

namespace skiff::browser {

// A page target of the light engine. It outlives its process: a navigation to another site moves it to a
// fresh one, and after a crash commands fail with the reason until a navigation does.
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
  const std::string& id() const { return id_; }
  Context& context() const { return *context_; }

  void attach(const std::string& session, Deliver deliver);
  void detach(const std::string& session);
  // For the script of the next command.
  void offer_code(std::string_view code) {
    if (process_ && !code.empty()) process_->notify("script.code", {}, code);
  }
  // `message` is the whole command, of an attached session.
  void send(const cdp::Envelope& command, std::string_view message);
  // Navigates on nobody's behalf. `initiator_url` is the page that asked for it, if one did.
  void open(const std::string& url, const std::string& initiator_url = {});

  // tab_window.cpp
  const std::string& url() const { return url_; }
  // For a page without one, its address.
  std::string title() const;
  bool shares_process_with_opener() const { return has_joined_; }
  // Its blank page is about to be replaced, and is not worth announcing.
  void expect_first_page(std::string url = {});
  // A side that is not positive stays as it is.
  void resize(int64_t width, int64_t height);
  void notify_page(std::string_view method, Json params = {}) const;
  // To the sessions that have enabled the Page domain.
  void emit_page_event(std::string_view method, const Json& params) const;
  // A new tab loads nothing while a session that waits for its debugger holds it.
  void hold(const std::string& session) { holders_.insert(session); }
  void release(const std::string& session);
  bool is_held() const { return !holders_.empty(); }
  // The script that makes a popup waits for one of these: this on the popup, or the next on the opener.
  void resume_opener();
  void refuse_popup(const std::string& id);
  // The page may object. False if there is none to ask.
  bool ask_page_to_close();
  bool may_close_itself() const { return is_asked_to_close_ || !opener_id.empty(); }

  Window window;
  // Its URL or its title.
  std::function<void()> on_change;
  std::function<void()> on_crash;
  // The tab whose page opened this one; empty if a client did.
  std::string opener_id;
  // The keywords of each sandbox around that page, which hold for this tab too.
  Json sandbox;
  // The page wants a new window, or this one closed.
  std::function<void(const Json& notice)> on_window_request;

 private:
  // The host's own commands use these, and clients never see the replies.
  static constexpr std::string_view host_session = "host";
  static constexpr int64_t host_command_id = INT32_MAX;

  // A command that the engine has yet to answer. Only replies to these reach a client.
  struct Pending {
    std::string session;
    int64_t id;
    std::string method;
    std::string message;
    io::Milliseconds sent_at = io::now();

    Json params() const;
  };
  // Holds a process that the tab has left, while that finishes its requests.
  struct Retired final : Owner {
    void on_cdp_message(std::string_view) override {}
    void on_notice(const Json&) override {}
    bool needs_fresh_process(const url::Url&) const override { return true; }
    void on_page_left(EngineProcess::Handover, Json) override {}
    void on_process_ended(const std::string&) override { process.reset(); }

    std::shared_ptr<EngineProcess> process;
  };
  struct Session {
    Deliver deliver;
    // The id of its latest Page.navigate.
    std::optional<int64_t> navigation;
    // That of a Page.getFrameTree which came before the first page.
    std::optional<int64_t> early_frame_tree;
  };

  void on_cdp_message(std::string_view message) override;
  void on_notice(const Json& notice) override;
  void observe_event(const cdp::Envelope& event);
  bool accept_reply(const cdp::Envelope& reply, std::string_view message);
  void prepare_navigation(const Json& params);
  Task<> answer_await_document(std::string session, int64_t id, io::Milliseconds timeout);
  void watch_if_awaited();
  void when_released(std::function<void()> step);

  // tab_process.cpp
  bool needs_fresh_process(const url::Url& document) const override;
  void on_page_left(EngineProcess::Handover handover, Json state) override;
  void on_process_ended(const std::string& reason) override;
  void part_with_process();
  void ask_again(const Pending& command);
  void report_crash(const std::string& reason);
  Result<void> revive();

  const Options& options_;
  net::Network& network_;
  Zygote& zygote_;
  std::shared_ptr<Context> context_;
  std::string id_;
  std::string url_ = "about:blank";
  std::string title_;
  bool awaits_first_page_ = false;
  bool is_asked_to_close_ = false;
  std::set<std::string> holders_;
  std::vector<std::function<void()>> held_steps_;
  std::map<std::string, Session, std::less<>> sessions_;
  std::list<Pending> pending_;
  StandingSettings settings_;
  std::shared_ptr<TabLoader> loader_;
  std::shared_ptr<store::LocalStorage> session_storage_ = std::make_shared<store::LocalStorage>();
  std::shared_ptr<EngineProcess> process_;
  std::list<Retired> retired_;
  // A fresh process is catching up, and its events are old news.
  bool is_entering_ = false;
  bool has_joined_ = false;
  std::string crash_reason_;
  bool has_open_dialog_ = false;
  Watchdog watchdog_;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
