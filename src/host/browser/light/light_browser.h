#pragma once

#include "host/browser/light/light_tab.h"

namespace skiff::browser {

// The light engine's browser process: it owns contexts, targets and sessions, answers the browser-level
// domains and routes the rest to tabs.
class LightBrowser final : public Browser {
 public:
  LightBrowser(const Options& options, net::Network& network);

  Result<void> start() { return zygote_.start(); }
  std::unique_ptr<Connection> connect(ClientCallbacks callbacks) override;

 private:
  class Client;
  struct Session {
    Client* client;
    LightTab* tab;
  };
  struct Command {
    Client& client;
    // The tab of the session that it came in, if any.
    LightTab* tab;
    Json params;
  };
  using Handler = Result<Json> (LightBrowser::*)(const Command&);

  void dispatch(Client& client, std::string_view message);
  void disconnect(Client& client);
  void announce(std::string_view method, const Json& params);
  void detach(const std::string& session);
  // With a `popup_id`, its page is already in the opener's process.
  Result<LightTab*> add_tab(std::shared_ptr<Context> context, const std::string& opener_id,
                            const std::string& popup_id = {});
  void serve_window_request(LightTab& tab, const Json& notice);
  void close(LightTab& tab);
  Result<std::shared_ptr<Context>> context_of(const Command& command) const;
  Result<LightTab*> target_of(const Command& command) const;

  // light_domains.cpp
  static Handler find_handler(std::string_view method);
  Result<Json> get_version(const Command& command);
  Result<Json> set_download_behavior(const Command& command);
  Result<Json> create_context(const Command& command);
  Result<Json> dispose_context(const Command& command);
  Result<Json> create_target(const Command& command);
  Result<Json> close_target(const Command& command);
  Result<Json> get_targets(const Command& command);
  Result<Json> get_target_info(const Command& command);
  Result<Json> set_discover_targets(const Command& command);
  Result<Json> attach_to_target(const Command& command);
  Result<Json> detach_from_target(const Command& command);
  Result<Json> get_cookies(const Command& command);
  Result<Json> set_cookies(const Command& command);
  Result<Json> clear_cookies(const Command& command);
  Result<Json> get_local_storage(const Command& command);
  Result<Json> set_local_storage(const Command& command);

  const Options& options_;
  net::Network& network_;
  Zygote zygote_;
  std::shared_ptr<Context> default_context_;
  std::map<std::string, std::shared_ptr<Context>> contexts_;
  std::map<std::string, std::unique_ptr<LightTab>> tabs_;
  std::map<std::string, Session, std::less<>> sessions_;
  std::set<Client*> discovering_;
  std::set<Client*> watching_downloads_;
  std::set<std::string> to_close_;
  io::Timer closing_;
};

class LightBrowser::Client final : public Connection {
 public:
  Client(LightBrowser& browser, ClientCallbacks callbacks)
      : browser_(browser), callbacks_(std::move(callbacks)) {}
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() override { browser_.disconnect(*this); }

  void send(std::string_view message) override { browser_.dispatch(*this, message); }
  void deliver(std::string_view message) const { callbacks_.on_message(message); }

 private:
  LightBrowser& browser_;
  ClientCallbacks callbacks_;
};

}  // namespace skiff::browser
