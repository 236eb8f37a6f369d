#include "host/browser/chromium/chromium_browser.h"

#include "base/strings.h"
#include "host/browser/chromium/chromium_link.h"
#include "host/browser/chromium/chromium_page.h"
#include "host/browser/chromium/local_storage.h"
#include "host/browser/chromium/request_gate.h"

namespace skiff::browser {
namespace {

constexpr io::Milliseconds start_limit = 60000;

// The root session is the host's. Each client gets a browser session of its own in its place, so that ids
// never collide and messages pass through unparsed.
class ChromiumBrowser final : public Browser {
 public:
  ChromiumBrowser(const Options& options, net::Network& network)
      : options_(options),
        network_(network),
        host_([this](std::string_view message) { link_->send(message); }),
        root_(host_, "") {}

  Task<Result<void>> start() {
    const ClientCallbacks callbacks{std::bind_front(&ChromiumBrowser::route, this),
                                    std::bind_front(&ChromiumBrowser::on_gone, this)};
    const net::Options& network = network_.options();
    if (options_.cdp_endpoint.empty() && network.addresses.blocks_anything() && !RequestGate::relays(network))
      proxy_ = CO_UNWRAP(net::GuardedProxy::start(network));
    if (options_.cdp_endpoint.empty())
      link_ = CO_UNWRAP(start_chromium(options_, network, proxy_ ? proxy_->url() : "", callbacks));
    else
      link_ = CO_TRY(attach_to_chromium(options_, network_, callbacks));
    CO_TRY(root_.call("Browser.getVersion"));
    if (!RequestGate::is_needed(network_.options())) co_return {};
    gate_ = std::make_unique<RequestGate>(host_, network_, [this](const std::string& frame) {
      const auto page = pages_.find(frame);
      return page == pages_.end() ? nullptr : &page->second->loads();
    });
    CO_TRY(gate_->enable());
    co_return {};
  }

  std::unique_ptr<Connection> connect(ClientCallbacks callbacks) override {
    return std::make_unique<Client>(*this, std::move(callbacks));
  }

 private:
  struct Client final : Connection {
    Client(ChromiumBrowser& browser, ClientCallbacks callbacks)
        : browser(browser), callbacks(std::move(callbacks)) {
      browser.clients_.insert(this);
      jobs.start(browser.open_browser_session(*this));
    }
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client() override { browser.disconnect(*this); }

    void send(std::string_view message) override { browser.dispatch(*this, message); }

    ChromiumBrowser& browser;
    ClientCallbacks callbacks;
    std::string browser_session;
    // What it sent before it had its browser session.
    std::vector<std::string> held;
    io::Jobs jobs;
  };
  struct Route {
    Client* client;
    std::string page;
  };

  Task<> open_browser_session(Client& client) {
    const Result<Json> attached = co_await root_.call("Target.attachToBrowserTarget");
    if (!attached) co_return client.callbacks.on_browser_gone(attached.error().message);
    client.browser_session = (*attached)["sessionId"].string();
    routes_[client.browser_session] = {&client};
    for (const std::string& message : std::exchange(client.held, {})) dispatch(client, message);
  }

  void disconnect(Client& client) {
    clients_.erase(&client);
    std::erase_if(routes_, [&client](const auto& entry) { return entry.second.client == &client; });
    root_.call("Target.detachFromTarget", {{"sessionId", client.browser_session}});
  }

  void on_gone(const std::string& reason) {
    host_.close({cdp::crashed, reason});
    for (const Client* client : clients_) client->callbacks.on_browser_gone(reason);
  }

  static Task<> answer_storage(Client& client, int64_t id, Task<Result<Json>> access) {
    const Result<Json> outcome = co_await access;
    client.callbacks.on_message(cdp::reply(id, outcome, {}));
  }

  void dispatch(Client& client, std::string_view message) {
    if (client.browser_session.empty()) return client.held.push_back(std::string(message));
    const Result<cdp::Envelope> command = cdp::Envelope::scan(message);
    if (!command) return client.callbacks.on_message(cdp::reply(0, std::unexpected(command.error()), {}));
    if (!command->session.empty()) return dispatch_in_session(client, *command, message);

    const int64_t id = command->id.value_or(0);
    const Json params = command->parse_params().value_or(Json());
    const bool writes = command->method == "LP.setLocalStorage";
    if (writes || command->method == "LP.getLocalStorage")
      client.jobs.start(answer_storage(client, id, access_local_storage(root_, writes, params)));
    else
      link_->send(cdp::command(id, command->method, params, client.browser_session));
  }

  void dispatch_in_session(Client& client, const cdp::Envelope& command, std::string_view message) {
    const int64_t id = command.id.value_or(0);
    const auto route = routes_.find(command.session);
    if (route == routes_.end() || route->second.client != &client)
      return client.callbacks.on_message(
          cdp::reply(id, fail(cdp::unknown_session, "Session with given id not found."), command.session));
    const auto found = pages_.find(route->second.page);
    if (found == pages_.end()) return link_->send(message);

    ChromiumPage& page = *found->second;
    const auto reply = [this, id, session = route->first](const Result<Json>& outcome) {
      if (const auto still = routes_.find(session); still != routes_.end())
        still->second.client->callbacks.on_message(cdp::reply(id, outcome, session));
    };
    if (page.has_crashed() && !is_one_of(command.method, {"Page.navigate", "Page.reload"}))
      return reply(fail(cdp::crashed, "the page crashed"));
    page.watch();
    page.loads().on_command(command.method);
    if (!ChromiumPage::answers(command.method)) return link_->send(message);
    page.start_answering(std::string(command.method), command.parse_params().value_or(Json()), reply);
  }

  void route(std::string_view message) {
    const Result<cdp::Envelope> envelope = cdp::Envelope::scan(message);
    if (!envelope) return;
    const auto found = routes_.find(envelope->session);
    if (found == routes_.end()) return host_.receive(message);
    Client& client = *found->second.client;
    if (envelope->method.starts_with("Target.")) follow_targets(client, *envelope);
    if (envelope->session != client.browser_session) return client.callbacks.on_message(message);
    client.callbacks.on_message(cdp::without_session(message, client.browser_session));
  }

  void follow_targets(Client& client, const cdp::Envelope& event) {
    const Json params = event.parse_params().value_or(Json());
    if (event.method == "Target.attachedToTarget") {
      const std::string& target = params["targetInfo"]["targetId"].string();
      routes_[params["sessionId"].string()] = {&client, target};
      if (params["targetInfo"]["type"].string() != "page" || pages_.contains(target)) return;
      pages_[target] = std::make_unique<ChromiumPage>(root_, target, options_, network_);
      pages_[target]->loads().proxy = proxy_.get();
    } else if (event.method == "Target.detachedFromTarget") {
      routes_.erase(params["sessionId"].string());
    } else if (event.method == "Target.targetDestroyed") {
      pages_.erase(params["targetId"].string());
    }
  }

  const Options& options_;
  net::Network& network_;
  std::unique_ptr<net::GuardedProxy> proxy_;
  std::unique_ptr<ChromiumLink> link_;
  cdp::Client host_;
  cdp::Session root_;
  std::set<Client*> clients_;
  std::map<std::string, Route, std::less<>> routes_;
  std::map<std::string, std::unique_ptr<ChromiumPage>> pages_;
  std::unique_ptr<RequestGate> gate_;
};

}  // namespace

Task<Result<std::unique_ptr<Browser>>> launch_chromium(const Options& options, net::Network& network) {
  auto browser = std::make_unique<ChromiumBrowser>(options, network);
  const Result<void> started =
      co_await io::within(start_limit, {{}, "Chromium did not answer in time"}, browser->start());
  if (!started) co_return fail(started.error().message);
  co_return std::move(browser);
}

}  // namespace skiff::browser
