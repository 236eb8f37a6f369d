// Who is attached to which target, and who hears of it.
#include "host/browser/light/light_browser.h"
#include "host/io/fd.h"

namespace skiff::browser {

void LightBrowser::Session::emit(std::string_view method, const Json& params) const {
  client->deliver(cdp::event(method, params, wire_id()));
}

std::vector<std::string> LightBrowser::sessions_where(
    const std::function<bool(const Session&)>& is_wanted) const {
  std::vector<std::string> ids;
  for (const auto& [id, session] : sessions_)
    if (is_wanted(session)) ids.push_back(id);
  return ids;
}

void LightBrowser::emit_where(const std::function<bool(const Session&)>& is_wanted, std::string_view method,
                              const Json& params) const {
  for (const std::string& id : sessions_where(is_wanted))
    if (const auto found = sessions_.find(id); found != sessions_.end()) found->second.emit(method, params);
}

void LightBrowser::announce(const Target& target, std::string_view method, const Json& params) const {
  emit_where([&](const Session& each) { return each.discovery && each.discovery->allows(target.type()); },
             method, params);
}

void LightBrowser::announce_change(const Target& target) const {
  if (target.tab) announce(target, "Target.targetInfoChanged", {{"targetInfo", describe(target)}});
}

void LightBrowser::publish(LightTab& tab) {
  for (const Kind kind : {Kind::Tab, Kind::Page}) {
    const Target target{kind, &tab};
    announce(target, "Target.targetCreated", {{"targetInfo", describe(target)}});
    for (const std::string& id : sessions_where([](const Session& each) { return !each.target.tab; }))
      if (sessions_.contains(id)) auto_attach(sessions_.at(id), target, /*is_new=*/true);
  }
}

std::string LightBrowser::attach(const Session& parent, const Target& target, bool is_automatic, bool holds) {
  const bool was_attached = describe(target)["attached"].boolean();
  const std::string id = io::random_hex(16);
  const Client* client = parent.client;
  sessions_.emplace(id, Session{id, parent.client, parent.id, target, is_automatic});
  if (target.kind == Kind::Page)
    target.tab->attach(id, [client](std::string_view message) { client->deliver(message); });
  if (holds) target.tab->hold(id);
  if (!was_attached) announce_change(target);
  parent.emit("Target.attachedToTarget",
              {{"sessionId", id}, {"targetInfo", describe(target)}, {"waitingForDebugger", holds}});
  return id;
}

void LightBrowser::auto_attach(const Session& parent, const Target& target, bool is_new) {
  if (!parent.auto_attach || !parent.auto_attach->filter.allows(target.type())) return;
  const bool has_it = std::ranges::any_of(sessions_, [&](const auto& entry) {
    return entry.second.is_auto_attached && entry.second.parent == parent.id && entry.second.target == target;
  });
  if (!has_it)
    attach(parent, target, /*is_automatic=*/true, is_new && parent.auto_attach->waits_for_debugger);
}

void LightBrowser::detach(const std::string& id) {
  for (const std::string& child : sessions_where([&](const Session& each) { return each.parent == id; }))
    detach(child);
  const auto ended = sessions_.extract(id);
  if (!ended) return;
  const Session& session = ended.mapped();
  inspector_->detach(id);
  if (session.target.tab) {
    if (session.target.kind == Kind::Page) session.target.tab->detach(id);
    session.target.tab->release(id);
    if (!describe(session.target)["attached"].boolean()) announce_change(session.target);
  }
  if (const auto parent = sessions_.find(session.parent); parent != sessions_.end())
    parent->second.emit("Target.detachedFromTarget",
                        {{"sessionId", id}, {"targetId", id_of(session.target)}});

  for (const std::string& context : session.contexts_to_dispose) dispose(context);
  for (const auto& [name, context] : contexts_) {
    context->downloads.forget_rule_of(id);
    if (context->permissions.forget_rules_of(id)) report_permission_change(*context);
  }
}

}  // namespace skiff::browser
