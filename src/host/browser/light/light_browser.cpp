#include "host/browser/light/light_browser.h"

#include "base/strings.h"
#include "host/browser/light/sandbox_check.h"
#include "host/cdp/schema.h"
#include "host/io/fd.h"

namespace skiff::browser {
namespace {

// Open at once, of those that pages opened.
constexpr int max_popups = 64;
constexpr int max_tabs_per_context = 500;

}  // namespace

LightBrowser::LightBrowser(const Options& options, net::Network& network, std::shared_ptr<Zygote> zygote)
    : options_(options),
      network_(network),
      zygote_(std::move(zygote)),
      script_cache_(std::make_shared<ScriptCache>(zygote_)),
      id_(io::random_hex(16)),
      default_context_(add_context()) {}

Result<void> LightBrowser::start() {
  TRY(check_sandbox(options_.require_sandbox));
  if (!options_.records_file.empty()) default_context_->records.keep_in(options_.records_file);
  return zygote_->start();
}

std::unique_ptr<Connection> LightBrowser::connect(ClientCallbacks callbacks) {
  auto client = std::make_unique<Client>(*this, std::move(callbacks), io::random_hex(16));
  sessions_.emplace(client->root_session, Session{client->root_session, client.get()});
  return client;
}

std::unique_ptr<Browser> LightBrowser::make_sibling() {
  auto sibling = std::make_unique<LightBrowser>(options_, network_, zygote_);
  sibling->script_cache_ = script_cache_;
  return sibling;
}

const LightBrowser::Method* LightBrowser::find_method(std::string_view name) {
  for (const std::span<const Method> methods : {target_methods(), browser_methods(), storage_methods()})
    if (const auto found = std::ranges::find(methods, name, &Method::name); found != methods.end())
      return &*found;
  return nullptr;
}

void LightBrowser::dispatch(Client& client, std::string_view message) {
  const Result<cdp::Envelope> envelope = cdp::Envelope::scan(message);
  if (!envelope) return client.deliver(cdp::reply(0, std::unexpected(envelope.error()), {}));
  const auto answer = [&](const Result<Json>& outcome) {
    client.deliver(cdp::reply(envelope->id.value_or(0), outcome, envelope->session));
  };
  if (!envelope->id || envelope->method.empty())
    return answer(fail(cdp::bad_message, "Message must have an integer 'id' and a string 'method'"));

  const auto found = sessions_.find(envelope->session.empty() ? client.root_session : envelope->session);
  if (found == sessions_.end() || found->second.client != &client)
    return answer(fail(cdp::unknown_session, "Session with given id not found."));
  Session& session = found->second;
  const Method* method = find_method(envelope->method);
  const auto refuse = [&] {
    answer(fail(cdp::unknown_method, concat("'", envelope->method, "' wasn't found")));
  };
  const bool is_for_all_pages =
      session.target.kind == Kind::Browser && NetworkInspector::serves_browser(envelope->method);
  if (session.target.kind != Kind::Page && !is_for_all_pages && (!method || method->needs_page))
    return refuse();

  Result<Json> params = envelope->parse_params();
  if (!params) return answer(params);
  if (const Result<void> checked = cdp::check_parameters(envelope->method, *params); !checked)
    return answer(std::unexpected(checked.error()));
  if (is_for_all_pages) {
    if (!inspector_->handle(session.id, *envelope, std::bind_front(&Client::deliver, &client), {})) refuse();
    return;
  }
  if (!method) {
    LightTab& tab = *session.target.tab;
    tab.offer_code(script_cache_->code_for(envelope->method, *params, tab.id()));
    return tab.send(*envelope, message);
  }
  std::function<void()> after_reply;
  answer((this->*method->handler)({session, std::move(*params), after_reply}));
  if (after_reply) after_reply();
}

Result<LightTab*> LightBrowser::add_tab(std::shared_ptr<Context> context, const std::string& opener_id,
                                        const std::string& popup_id, const Json& sandbox) {
  const auto is_in_context = [&context](const auto& entry) {
    return &entry.second->context() == context.get();
  };
  if (std::ranges::count_if(tabs_, is_in_context) >= max_tabs_per_context)
    return fail(concat("a session may have ", max_tabs_per_context, " tabs; close one first"));
  auto owned = std::make_unique<LightTab>(options_, network_, *zygote_, std::move(context),
                                          popup_id.empty() ? io::random_hex(16) : popup_id);
  LightTab* tab = owned.get();
  tab->opener_id = opener_id;
  tab->sandbox = sandbox;
  tab->window.id = tab->window.activated = ++last_window_event_;
  tab->on_window_request = [this, tab](const Json& notice) { serve_notice(*tab, notice); };
  tab->on_change = [this, tab] {
    for (const Kind kind : {Kind::Page, Kind::Tab}) announce_change({kind, tab});
  };
  tab->on_crash = [this, tab] {
    announce({Kind::Page, tab}, "Target.targetCrashed",
             {{"targetId", tab->id()}, {"status", "crashed"}, {"errorCode", 1}});
  };
  if (popup_id.empty())
    TRY(tab->start_process());
  else
    tab->join_process_of(*tabs_.at(opener_id));
  tabs_.emplace(tab->id(), std::move(owned));
  return tab;
}

void LightBrowser::serve_notice(LightTab& tab, const Json& notice) {
  const std::string& method = notice["method"].string();
  if (is_one_of(method, {"window.popup", "window.open"})) return open_popup(tab, notice);
  if (method == "window.close" && notice["params"]["targetId"].string() == tab.id() && tab.may_close_itself())
    close_soon(tab);
}

void LightBrowser::open_popup(LightTab& opener, const Json& notice) {
  const Json& params = notice["params"];
  const std::shared_ptr<Context> context = contexts_.at(opener.context().id);
  const bool has_room = std::ranges::count_if(tabs_, [](const auto& entry) {
                          return !entry.second->opener_id.empty();
                        }) < max_popups;
  const std::optional<url::Url> url = url::Url::parse(params["url"].string());
  if (notice["method"].string() == "window.open") {
    if (!url || !url->is_http() || !has_room) return;
    const Result<LightTab*> popup = add_tab(context, opener.id(), {}, params["sandbox"]);
    if (!popup) return;
    (*popup)->expect_first_page();
    publish(**popup);
    return (*popup)->open(url->href(), params["initiatorUrl"].string());
  }
  const std::string& id = params["targetId"].string();
  if (id.size() != opener.id().size() || !std::ranges::all_of(id, is_ascii_hex_digit) || tabs_.contains(id))
    return;
  LightTab* popup = has_room ? add_tab(context, opener.id(), id).value_or(nullptr) : nullptr;
  if (!popup) return opener.refuse_popup(id);
  if (url && !url->is_about_blank() && url->scheme() != "javascript") popup->expect_first_page();
  publish(*popup);
  popup->resume_opener();
}

// Later, because the tab's own process is passing this on.
void LightBrowser::close_soon(const LightTab& tab) {
  to_close_.insert(tab.id());
  closing_.start(0, [this] {
    for (const std::string& id : std::exchange(to_close_, {})) close(id);
  });
}

void LightBrowser::close(const std::string& id) {
  const auto closing = tabs_.extract(id);
  if (!closing) return;
  for (const Kind kind : {Kind::Page, Kind::Tab}) {
    const Target target{kind, closing.mapped().get()};
    for (const std::string& session :
         sessions_where([&](const Session& each) { return each.target == target; }))
      detach(session);
    announce(target, "Target.targetDestroyed", {{"targetId", id_of(target)}});
  }
}

std::shared_ptr<Context> LightBrowser::add_context() {
  const auto context = std::make_shared<Context>(io::random_hex(16), inspector_);
  context->downloads.on_event = std::bind_front(&LightBrowser::report_download, this, context->id);
  return contexts_[context->id] = context;
}

void LightBrowser::dispose(const std::string& context) {
  std::vector<std::string> inside;
  for (const auto& [id, tab] : tabs_)
    if (tab->context().id == context) inside.push_back(id);
  for (const std::string& id : inside) close(id);
  contexts_.erase(context);
  for (auto& [id, session] : sessions_) {
    session.watches_downloads.erase(context);
    session.contexts_to_dispose.erase(context);
  }
}

std::string_view LightBrowser::Target::type() const {
  return std::array{"browser", "tab", "page"}.at(std::to_underlying(kind));
}

std::vector<LightBrowser::Target> LightBrowser::targets() const {
  std::vector<Target> all{{}};
  for (const auto& [id, tab] : tabs_)
    all.insert(all.end(), {{Kind::Tab, tab.get()}, {Kind::Page, tab.get()}});
  std::ranges::stable_sort(all, {}, [](const Target& each) { return each.tab ? each.tab->window.id : 0; });
  return all;
}

std::string LightBrowser::id_of(const Target& target) const {
  if (!target.tab) return id_;
  return target.kind == Kind::Tab ? target.tab->window.tab_target : target.tab->id();
}

Json LightBrowser::describe(const Target& target) const {
  const LightTab* tab = target.tab;
  const bool is_attached =
      std::ranges::any_of(sessions_, [&](const auto& entry) { return entry.second.target == target; });
  Json info{{"targetId", id_of(target)},
            {"type", target.type()},
            {"title", tab ? tab->title() : ""},
            {"url", tab ? tab->url() : ""},
            {"attached", is_attached},
            {"canAccessOpener", target.kind == Kind::Page && tab->shares_process_with_opener()}};
  if (!tab) return info;
  if (target.kind == Kind::Page && !tab->opener_id.empty())
    info.set("openerId", tab->opener_id).set("openerFrameId", tab->opener_id);
  return info.set("browserContextId", tab->context().id);
}

Result<std::shared_ptr<Context>> LightBrowser::context_of(const Command& command,
                                                          const Error& refusal) const {
  const Json* given = command.params.find("browserContextId");
  const LightTab* own = command.session.target.tab;
  if (!given && !own) return default_context_;
  const std::string& id = given ? given->string() : own->context().id;
  const auto context = contexts_.find(id);
  if (context == contexts_.end()) return fail(refusal.kind, refusal.message + id);
  return context->second;
}

Result<LightBrowser::Target> LightBrowser::target_of(const Command& command) const {
  const Json* given = command.params.find("targetId");
  if (!given) return command.session.target;
  for (const Target& target : targets())
    if (id_of(target) == given->string()) return target;
  return fail(cdp::bad_params, "No target with given id found");
}

}  // namespace skiff::browser
