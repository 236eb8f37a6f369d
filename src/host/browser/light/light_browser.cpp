#include "host/browser/light/light_browser.h"

#include "base/strings.h"
#include "host/io/fd.h"

namespace skiff::browser {
namespace {

// Open at once, of those that pages opened.
constexpr int max_popups = 64;

}  // namespace

LightBrowser::LightBrowser(const Options& options, net::Network& network)
    : options_(options),
      network_(network),
      zygote_(options),
      default_context_(std::make_shared<Context>(io::random_hex(16))),
      contexts_{{default_context_->id, default_context_}} {
  if (!options.records_file.empty()) default_context_->records.keep_in(options.records_file);
}

std::unique_ptr<Connection> LightBrowser::connect(ClientCallbacks callbacks) {
  return std::make_unique<Client>(*this, std::move(callbacks));
}

void LightBrowser::disconnect(Client& client) {
  discovering_.erase(&client);
  watching_downloads_.erase(&client);
  std::erase_if(sessions_, [&client](const auto& entry) {
    if (entry.second.client == &client) entry.second.tab->detach(entry.first);
    return entry.second.client == &client;
  });
}

void LightBrowser::dispatch(Client& client, std::string_view message) {
  const Result<cdp::Envelope> envelope = cdp::Envelope::scan(message);
  if (!envelope) return client.deliver(cdp::reply(0, std::unexpected(envelope.error()), {}));
  const auto answer = [&](const Result<Json>& outcome) {
    client.deliver(cdp::reply(envelope->id.value_or(0), outcome, envelope->session));
  };
  if (!envelope->id || envelope->method.empty())
    return answer(fail(cdp::bad_message, "Message must have an integer 'id' and a string 'method'"));

  LightTab* tab = nullptr;
  if (!envelope->session.empty()) {
    const auto session = sessions_.find(envelope->session);
    if (session == sessions_.end() || session->second.client != &client)
      return answer(fail(cdp::unknown_session, "Session with given id not found."));
    tab = session->second.tab;
  }
  const Handler handler = find_handler(envelope->method);
  if (!handler && tab) return tab->send(*envelope, message);
  if (!handler) return answer(fail(cdp::unknown_method, concat("'", envelope->method, "' wasn't found")));
  answer(envelope->parse_params().and_then(
      [&](Json params) { return (this->*handler)({client, tab, std::move(params)}); }));
}

void LightBrowser::announce(std::string_view method, const Json& params) {
  for (const Client* client : discovering_) client->deliver(cdp::event(method, params, {}));
}

void LightBrowser::detach(const std::string& id) {
  const auto [client, tab] = sessions_.extract(id).mapped();
  tab->detach(id);
  client->deliver(cdp::event("Target.detachedFromTarget", {{"sessionId", id}, {"targetId", tab->id()}}, {}));
}

Result<LightTab*> LightBrowser::add_tab(std::shared_ptr<Context> context, const std::string& opener_id,
                                        const std::string& popup_id) {
  auto owned = std::make_unique<LightTab>(options_, network_, zygote_, std::move(context),
                                          popup_id.empty() ? io::random_hex(16) : popup_id);
  LightTab* tab = owned.get();
  tab->opener_id = opener_id;
  tab->on_window_request = [this, tab](const Json& notice) { serve_window_request(*tab, notice); };
  if (popup_id.empty())
    TRY(tab->start_process());
  else
    tab->join_process_of(*tabs_.at(opener_id));
  tabs_.emplace(tab->id(), std::move(owned));
  announce("Target.targetCreated", {{"targetInfo", tab->target_info()}});
  return tab;
}

void LightBrowser::serve_window_request(LightTab& tab, const Json& notice) {
  const std::string& target = notice["params"]["targetId"].string();
  if (notice["method"].string() == "window.close" && target == tab.id() && !tab.opener_id.empty()) {
    // Later, because the tab's own process is passing this on.
    to_close_.insert(tab.id());
    return closing_.start(0, [this] {
      for (const std::string& id : std::exchange(to_close_, {}))
        if (tabs_.contains(id)) close(*tabs_.at(id));
    });
  }
  const std::optional<url::Url> url = url::Url::parse(notice["params"]["url"].string());
  const auto popups =
      std::ranges::count_if(tabs_, [](const auto& entry) { return !entry.second->opener_id.empty(); });
  if (notice["method"].string() == "window.popup") {
    if (target.size() != tab.id().size() || !std::ranges::all_of(target, is_ascii_hex_digit) ||
        tabs_.contains(target))
      return;
    if (popups >= max_popups || !add_tab(contexts_.at(tab.context().id), tab.id(), target))
      tab.refuse_popup(target);
  }
  if (notice["method"].string() != "window.open" || !url || !url->is_http() || popups >= max_popups) return;
  if (const Result<LightTab*> popup = add_tab(contexts_.at(tab.context().id), tab.id()))
    (*popup)->open(url->href(), notice["params"]["initiatorUrl"].string());
}

void LightBrowser::close(LightTab& tab) {
  std::vector<std::string> attached;
  for (const auto& [id, session] : sessions_)
    if (session.tab == &tab) attached.push_back(id);
  for (const std::string& id : attached) detach(id);
  const std::string id = tab.id();
  tabs_.erase(id);
  announce("Target.targetDestroyed", {{"targetId", id}});
}

Result<std::shared_ptr<Context>> LightBrowser::context_of(const Command& command) const {
  const Json* given = command.params.find("browserContextId");
  if (!given && !command.tab) return default_context_;
  const std::string& id = given ? given->string() : command.tab->context().id;
  const auto context = contexts_.find(id);
  if (context == contexts_.end()) return fail(concat("Failed to find browser context with id ", id));
  return context->second;
}

Result<LightTab*> LightBrowser::target_of(const Command& command) const {
  if (command.tab && !command.params.contains("targetId")) return command.tab;
  const auto tab = tabs_.find(command.params["targetId"].string());
  if (tab == tabs_.end()) return fail(cdp::bad_params, "No target with given id found");
  return tab->second.get();
}

}  // namespace skiff::browser
