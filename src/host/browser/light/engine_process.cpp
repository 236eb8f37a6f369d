#include "host/browser/light/engine_process.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/log.h"

namespace skiff::browser {
namespace {

using channel::Type;

// The zygote's report of why a process ended comes a little after its socket closes.
constexpr io::Milliseconds exit_report_delay = 2000;
// For the requests that outlive their page, such as beacons.
constexpr io::Milliseconds retirement_time = 30000;
constexpr size_t max_unread_bytes = 1U << 30U;

void write_log(const Json& params) {
  log::write(log::parse_level(params["level"].string()).value_or(log::Level::Info), "engine",
             truncate_utf8(params["message"].string(), 16U << 10U));
}

}  // namespace

void EngineProcess::add_tab(const std::string& id, Owner& owner, std::shared_ptr<TabLoader> loader) {
  tenants_.push_back({id, &owner, std::move(loader)});
}

void EngineProcess::remove_tab(const std::string& id) {
  std::erase_if(tenants_, [&id](const Tenant& each) { return each.id == id; });
  if (!tenants_.empty()) notify("window.discard", {{"targetId", id}});
}

void EngineProcess::retire(Owner& keeper) {
  tenants_.front().owner = &keeper;
  end_after(fetches_.empty() ? 0 : retirement_time, "its tab has moved on");
}

EngineProcess::Tenant* EngineProcess::find_tenant(const Json& id) {
  const auto found = std::ranges::find(tenants_, id.string(), &Tenant::id);
  return found == tenants_.end() ? nullptr : &*found;
}

EngineProcess::Tenant& EngineProcess::tenant(const Json& id) {
  Tenant* found = find_tenant(id);
  return found ? *found : tenants_.front();
}

Result<void> EngineProcess::start(const Json& settings) {
  Zygote::Child child = TRY(zygote_.fork([this](const std::string& reason) { end_after(0, reason); }));
  child_ = child.id;
  stream_ = std::make_unique<io::Stream>(std::move(child.socket),
                                         [this](std::string_view bytes) { receive(bytes); });
  send(Type::Start, 0, settings.dump());
  return {};
}

void EngineProcess::notify(std::string_view method, Json params, std::string_view bytes) {
  send(Type::Notice, 0, Json{{"method", method}, {"params", std::move(params)}}.dump(), bytes);
}

void EngineProcess::send(Type type, uint32_t id, std::string_view json, std::string_view bytes) {
  if (stream_->unsent_bytes() > max_unread_bytes) return end_after(0, "the page's process stopped reading");
  std::string frame;
  channel::encode(frame, type, id, json, bytes);
  stream_->write_soon(frame);
}

void EngineProcess::send_outcome(Type type, uint32_t id, Result<Json> outcome) {
  Json message = Json::object();
  if (!outcome)
    message.set("error", {{"kind", outcome.error().kind.name}, {"message", outcome.error().message}});
  else if (type == Type::Reply)
    message.set("result", std::move(*outcome));
  send(type, id, message.dump());
}

void EngineProcess::end_after(io::Milliseconds delay, std::string reason) {
  if (delay > 0 && ending_.is_running()) return;
  ending_.start(delay, [this, reason = std::move(reason)] {
    // The last of them destroys this.
    std::vector<Owner*> owners;
    owners.reserve(tenants_.size());
    for (const Tenant& each : tenants_) owners.push_back(each.owner);
    for (Owner* owner : owners) owner->on_process_ended(reason);
  });
}

void EngineProcess::receive(std::string_view bytes) {
  if (bytes.empty()) return end_after(exit_report_delay, "the page's process closed its channel");
  has_spoken_ = true;
  decoder_.feed(bytes);
  for (;;) {
    auto message = decoder_.next();
    if (message && !*message) return;
    const Result<void> handled = message ? handle(std::move(**message)) : std::unexpected(message.error());
    if (handled) continue;
    stream_->set_reading(false);
    return end_after(0, concat("the page's process broke the protocol: ", handled.error().message));
  }
}

Result<void> EngineProcess::handle(channel::Message message) {
  switch (message.type) {
    case Type::Cdp:
      for (size_t i = 0; i < tenants_.size(); ++i) tenants_[i].owner->on_cdp_message(message.json);
      return {};
    case Type::Call: return handle_call(std::move(message));
    case Type::Notice: handle_notice(TRY(Json::parse(message.json)), message.bytes); return {};
    case Type::Credit:
      services_.credit(message.id, parse_integer(message.json).value_or(0));
      if (const auto fetch = fetches_.find(message.id); fetch != fetches_.end()) {
        constexpr int64_t window = channel::stream_window_bytes;
        const int64_t consumed = std::clamp<int64_t>(parse_integer(message.json).value_or(0), 0, 4 * window);
        fetch->second.credit = std::min(fetch->second.credit + consumed, window);
        fetch->second.credited.notify();
      }
      return {};
    case Type::Cancel:
      services_.cancel(message.id);
      cancel_fetch(message.id);
      return {};
    default: return fail("it sent a message that only the host may send");
  }
}

void EngineProcess::handle_notice(Json notice, std::string_view bytes) {
  const std::string method = notice["method"].string();
  Json params = notice.take("params");
  if (method == "log") return write_log(params);
  if (!grants_.check(method, params)) return;
  if (method == "download.save") return tenants_.front().loader->save_download(params, bytes);
  if (!method.starts_with("window.") && !method.starts_with("process."))
    return services_.handle_notice(method, params, bytes);

  Tenant* tab = method == "window.open"
                    ? &tenants_.front()
                    : find_tenant(params[method == "window.popup" ? "openerId" : "targetId"]);
  if (!tab) return;
  if (method != "process.leave") return tab->owner->on_notice(notice.set("params", std::move(params)));
  if (std::optional<Handover> handover = std::exchange(tab->outgoing, std::nullopt)) {
    tab->document_call = 0;
    tab->owner->on_page_left(std::move(*handover), params.take("state"));
  }
}

Result<void> EngineProcess::handle_call(channel::Message message) {
  Json call = TRY(Json::parse(message.json));
  Json params = call.take("params");
  const std::string& method = call["method"].string();
  const uint32_t id = message.id;
  if (const Result<void> allowed = grants_.check(method, params); !allowed) {
    send_outcome(Type::Reply, id, std::unexpected(allowed.error()));
  } else if (method == "cookies.get") {
    send_outcome(Type::Reply, id, tenants_.front().loader->get_cookies(params));
  } else if (method == "cookies.set") {
    send_outcome(Type::Reply, id, tenants_.front().loader->set_cookie(params));
  } else if (method == "permissions.query") {
    send_outcome(Type::Reply, id, permissions_.query(params));
  } else if (method == "websocket.open") {
    services_.sockets().open(id, params, tenant(params["targetId"]).loader->inspector());
  } else if (is_one_of(method, {"http.fetch", "http.adopt"})) {
    return start_fetch(id, method, std::move(params), std::move(message.bytes));
  } else {
    services_.handle_call(id, method, params, message.bytes);
  }
  return {};
}

}  // namespace skiff::browser
