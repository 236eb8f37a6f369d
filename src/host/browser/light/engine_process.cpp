#include "host/browser/light/engine_process.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "host/io/log.h"

namespace skiff::browser {
namespace {

using channel::Type;

// The zygote's report of why a process ended comes a little after its socket closes.
constexpr io::Milliseconds exit_report_delay = 2000;
constexpr size_t max_open_fetches = 10000;
constexpr size_t max_unread_bytes = 1U << 30U;

Json describe_head(const net::Response& response) {
  Json headers = Json::array();
  for (const auto& [name, value] : response.headers)
    headers.push(Json::Array{from_latin1(name), from_latin1(value)});
  return {{"status", response.status},
          {"statusText", from_latin1(response.status_text)},
          {"headers", std::move(headers)},
          {"protocol", response.protocol},
          {"remoteAddress", response.remote_address},
          {"remotePort", response.remote_port},
          {"fromCache", response.is_from_cache},
          {"verifiedCertificate", response.has_verified_certificate},
          {"wireDetails", response.has_wire_details}};
}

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

const EngineProcess::Tenant& EngineProcess::tenant(const Json& id) const {
  const auto found = std::ranges::find(tenants_, id.string(), &Tenant::id);
  return found == tenants_.end() ? tenants_.front() : *found;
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
  stream_->write(frame);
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
    for (const Tenant& each : std::vector(tenants_)) each.owner->on_process_ended(reason);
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
      if (const auto fetch = fetches_.extract(message.id)) jobs_.cancel(fetch.mapped().job);
      for (const Tenant& each : tenants_)
        if (message.id == each.loader->document_call) each.loader->document().end({});
      return {};
    default: return fail("it sent a message that only the host may send");
  }
}

void EngineProcess::handle_notice(const Json& notice, std::string_view bytes) {
  if (notice["method"].string() == "log") return write_log(notice["params"]);
  if (notice["method"].string() == "download.save")
    return tenants_.front().loader->save_download(notice["params"], bytes);
  tenant(notice["params"][notice["params"].contains("openerId") ? "openerId" : "targetId"])
      .owner->on_notice(notice);
  services_.handle_notice(notice["method"].string(), notice["params"], bytes);
}

Result<void> EngineProcess::handle_call(channel::Message message) {
  Json call = TRY(Json::parse(message.json));
  Json params = call.take("params");
  const std::string& method = call["method"].string();
  const uint32_t id = message.id;
  if (method == "cookies.get") {
    send_outcome(Type::Reply, id, tenants_.front().loader->get_cookies(params));
  } else if (method == "cookies.set") {
    send_outcome(Type::Reply, id, tenants_.front().loader->set_cookie(params));
  } else if (method == "permissions.query") {
    send_outcome(Type::Reply, id, permissions_.query(params));
  } else if (method == "websocket.open") {
    services_.sockets().open(id, params, tenant(params["targetId"]).loader->inspector());
  } else if (method != "http.fetch") {
    services_.handle_call(id, method, params, message.bytes);
  } else if (fetches_.size() >= max_open_fetches) {
    send_outcome(Type::Reply, id, fail(net::cause::other, "the page has too many requests open"));
  } else {
    if (!fetches_.try_emplace(id).second) return fail("it reused the id of an open call");
    const io::Jobs::Id job = jobs_.start(serve_fetch(id, std::move(params), std::move(message.bytes)));
    if (const auto fetch = fetches_.find(id); fetch != fetches_.end()) fetch->second.job = job;
  }
  return {};
}

Task<> EngineProcess::serve_fetch(uint32_t id, Json params, std::string body) {
  const std::shared_ptr<TabLoader> loader = tenant(params["targetId"]).loader;
  const Result<net::Response> response = co_await loader->fetch(params, std::move(body));
  if (!response) {
    log::info("http", concat(params["url"].string(), " failed: ", net::describe(response.error())));
    send_outcome(Type::Reply, id, std::unexpected(response.error()));
    fetches_.erase(id);
    co_return;
  }
  if (params["topLevelNavigation"].boolean() && !net::is_redirect(*response)) {
    loader->document_call = id;
    loader->document().begin();
  }
  send_outcome(Type::Reply, id, describe_head(*response));
  const Result<void> streamed = co_await stream_body(id, *response->body);
  if (id == loader->document_call) {
    loader->document_call = 0;
    loader->document().end(streamed ? "" : net::describe(streamed.error()));
  }
  send_outcome(Type::End, id, streamed.transform([] { return Json(); }));
  fetches_.erase(id);
}

Task<Result<void>> EngineProcess::stream_body(uint32_t id, net::Body& body) {
  Fetch& fetch = fetches_.at(id);
  for (;;) {
    const std::string part = CO_TRY(body.read());
    if (part.empty()) co_return {};
    while (fetch.credit <= 0) co_await fetch.credited.changed();
    fetch.credit -= std::ssize(part);
    send(Type::Data, id, {}, part);
  }
}

}  // namespace skiff::browser
