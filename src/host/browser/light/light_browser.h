#pragma once

#include <span>

#include "host/browser/light/light_tab.h"
#include "host/browser/light/script_cache.h"
#include "host/browser/light/target_filter.h"

namespace skiff::browser {

// The light engine's browser process: it owns contexts, targets and sessions, answers the browser-level
// domains and routes the rest to tabs.
class LightBrowser final : public Browser {
 public:
  LightBrowser(const Options& options, net::Network& network, std::shared_ptr<Zygote> zygote);

  // For the first of a family: it starts the zygote, and keeps its records where the options say.
  Result<void> start();
  std::unique_ptr<Connection> connect(ClientCallbacks callbacks) override;
  std::unique_ptr<Browser> make_sibling() override;

 private:
  class Client;
  // Each LightTab is two targets: a tab, and the page inside it.
  enum class Kind : uint8_t { Browser, Tab, Page };
  struct Target {
    Kind kind = Kind::Browser;
    LightTab* tab = nullptr;

    std::string_view type() const;
    bool operator==(const Target&) const = default;
  };
  struct AutoAttach {
    TargetFilter filter;
    bool waits_for_debugger;
  };
  struct Session {
    // As messages carry it: a connection's own session has none.
    std::string_view wire_id() const { return parent.empty() ? std::string_view() : id; }
    void emit(std::string_view method, const Json& params) const;

    std::string id;
    Client* client;
    // The session that attached it.
    std::string parent;
    Target target;
    bool is_auto_attached = false;
    std::optional<TargetFilter> discovery;
    std::optional<AutoAttach> auto_attach;
    // Of these contexts.
    std::set<std::string> watches_downloads;
    std::set<std::string> contexts_to_dispose;
  };
  struct Command {
    Session& session;
    Json params;
    // What must not come before the reply.
    std::function<void()>& after_reply;
  };
  using Handler = Result<Json> (LightBrowser::*)(const Command&);
  struct Method {
    std::string_view name;
    Handler handler;
    bool needs_page = false;
  };

  void dispatch(Client& client, std::string_view message);
  static const Method* find_method(std::string_view name);
  // With a `popup_id`, its page is already in the opener's process. The caller publishes it.
  Result<LightTab*> add_tab(std::shared_ptr<Context> context, const std::string& opener_id,
                            const std::string& popup_id = {}, const Json& sandbox = {});
  void serve_notice(LightTab& tab, const Json& notice);
  void open_popup(LightTab& opener, const Json& notice);
  void close_soon(const LightTab& tab);
  void close(const std::string& id);
  std::shared_ptr<Context> add_context();
  void dispose(const std::string& context);
  // Oldest first.
  std::vector<Target> targets() const;
  std::string id_of(const Target& target) const;
  Json describe(const Target& target) const;
  // `refusal` is followed by the id: Chromium's domains word it differently.
  Result<std::shared_ptr<Context>> context_of(const Command& command,
                                              const Error& refusal = {
                                                  cdp::bad_params,
                                                  "Failed to find browser context for id "}) const;
  Result<Target> target_of(const Command& command) const;

  // light_sessions.cpp
  // Copies, because a client of the host's own may attach or detach when it hears an event.
  std::vector<std::string> sessions_where(const std::function<bool(const Session&)>& is_wanted) const;
  void emit_where(const std::function<bool(const Session&)>& is_wanted, std::string_view method,
                  const Json& params) const;
  void announce(const Target& target, std::string_view method, const Json& params) const;
  void announce_change(const Target& target) const;
  void publish(LightTab& tab);
  std::string attach(const Session& parent, const Target& target, bool is_automatic, bool holds);
  void auto_attach(const Session& parent, const Target& target, bool is_new);
  void detach(const std::string& id);

  // target_domain.cpp
  static std::span<const Method> target_methods();
  Result<Json> create_context(const Command& command);
  Result<Json> get_contexts(const Command& command);
  Result<Json> dispose_context(const Command& command);
  Result<Json> create_target(const Command& command);
  Result<Json> close_target(const Command& command);
  Result<Json> activate_target(const Command& command);
  Result<Json> get_targets(const Command& command);
  Result<Json> get_target_info(const Command& command);
  Result<Json> set_discover_targets(const Command& command);
  Result<Json> set_auto_attach(const Command& command);
  Result<Json> attach_to_target(const Command& command);
  Result<Json> attach_to_browser_target(const Command& command);
  Result<Json> detach_from_target(const Command& command);
  Result<Json> run_if_waiting(const Command& command);
  Result<Json> close_page(const Command& command);
  Result<Json> accept(const Command& command);

  // browser_domain.cpp
  static std::span<const Method> browser_methods();
  Result<Json> get_version(const Command& command);
  Result<Json> get_skiff_version(const Command& command);
  Result<Json> get_command_line(const Command& command);
  Result<Json> get_domains(const Command& command);
  Result<LightTab*> window_of(const Command& command) const;
  Result<Json> get_window_for_target(const Command& command);
  Result<Json> get_window_bounds(const Command& command);
  Result<Json> set_window_bounds(const Command& command);
  Result<Json> set_contents_size(const Command& command);
  Result<Json> set_download_behavior(const Command& command);
  Result<Json> cancel_download(const Command& command);
  void report_download(const std::string& context, const std::string& tab, std::string_view event,
                       Json params) const;
  Result<Json> grant_permissions(const Command& command);
  Result<Json> set_permission(const Command& command);
  Result<Json> reset_permissions(const Command& command);
  void report_permission_change(const Context& context) const;

  // storage_domain.cpp
  static std::span<const Method> storage_methods();
  Result<Json> get_cookies(const Command& command);
  Result<Json> set_cookies(const Command& command);
  Result<Json> clear_cookies(const Command& command);
  Result<Json> clear_data_for_origin(const Command& command);
  Result<Json> get_local_storage(const Command& command);
  Result<Json> set_local_storage(const Command& command);

  const Options& options_;
  net::Network& network_;
  std::shared_ptr<NetworkInspector> inspector_ = std::make_shared<NetworkInspector>(network_);
  std::shared_ptr<Zygote> zygote_;
  std::shared_ptr<ScriptCache> script_cache_;
  std::string id_;
  std::map<std::string, std::shared_ptr<Context>> contexts_;
  std::shared_ptr<Context> default_context_;
  std::map<std::string, std::unique_ptr<LightTab>> tabs_;
  std::map<std::string, Session, std::less<>> sessions_;
  // Counts openings and activations.
  int64_t last_window_event_ = 0;
  std::set<std::string> to_close_;
  io::Timer closing_;
};

class LightBrowser::Client final : public Connection {
 public:
  Client(LightBrowser& browser, ClientCallbacks callbacks, std::string root_session)
      : root_session(std::move(root_session)), browser_(browser), callbacks_(std::move(callbacks)) {}
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() override {
    callbacks_.on_message = nullptr;
    browser_.detach(root_session);
  }

  void send(std::string_view message) override { browser_.dispatch(*this, message); }
  void deliver(std::string_view message) const {
    if (callbacks_.on_message) callbacks_.on_message(message);
  }

  const std::string root_session;

 private:
  LightBrowser& browser_;
  ClientCallbacks callbacks_;
};

}  // namespace skiff::browser
