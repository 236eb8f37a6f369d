#include "host/cdp/client.h"

#include "base/strings.h"
#include "host/io/log.h"

namespace skiff::cdp {
namespace {

// Only the method and id: parameters may hold what a user typed.
void trace(std::string_view direction, const Json& id, std::string_view method) {
  if (log::is_enabled(log::Level::Debug, "cdp"))
    log::debug("cdp", concat(direction, id.is_null() ? "" : " " + id.dump(), " ", method));
}

}  // namespace

void Client::receive(std::string_view text) {
  Result<Json> parsed = Json::parse(text);
  if (!parsed) {
    const auto envelope = Envelope::scan(text);
    if (!envelope || !envelope->id) return;
    parsed = Json{{"id", *envelope->id},
                  {"sessionId", envelope->session},
                  {"error", {{"message", concat("unreadable reply: ", parsed.error().message)}}}};
  }
  Json& message = *parsed;
  const std::string& method = message["method"].string();
  const std::string session = message["sessionId"].string();
  trace("<-", message["id"], method);

  if (message.contains("id")) {
    const auto call = pending_.find(message["id"].integer());
    if (call == pending_.end()) return;
    const Json* error = message.find("error");
    call->second.outcome.resolve(error ? Result<Json>(std::unexpected(read_error(*error)))
                                       : message.take("result"));
    pending_.erase(call);
    return;
  }
  if (method == "Target.detachedFromTarget")
    fail_calls(message["params"]["sessionId"].string(), {unknown_session, "the page was closed"});
  if (method == "Inspector.targetCrashed") fail_calls(session, {crashed, "the page crashed"});
  for (auto [entry, end] = sessions_.equal_range(session); entry != end; ++entry)
    if (entry->second->on_event_) entry->second->on_event_(method, message["params"]);
}

void Client::close(const Error& reason) {
  closed_ = reason;
  for (const auto& [id, call] : std::exchange(pending_, {})) call.outcome.resolve(std::unexpected(reason));
}

void Client::fail_calls(std::string_view session, const Error& reason) {
  std::erase_if(pending_, [&](const auto& entry) {
    if (entry.second.session == session) entry.second.outcome.resolve(std::unexpected(reason));
    return entry.second.session == session;
  });
}

Session::Session(Client& client, std::string id, EventHandler on_event)
    : client_(client), id_(std::move(id)), on_event_(std::move(on_event)) {
  client_.sessions_.emplace(id_, this);
}

Session::~Session() {
  const auto [first, end] = client_.sessions_.equal_range(id_);
  client_.sessions_.erase(
      std::find_if(first, end, [this](const auto& entry) { return entry.second == this; }));
}

io::Promise<Result<Json>> Session::call(std::string_view method, const Json& params) const {
  io::Promise<Result<Json>> outcome;
  if (client_.closed_) {
    outcome.resolve(std::unexpected(*client_.closed_));
    return outcome;
  }
  const int64_t id = ++client_.last_id_;
  client_.pending_.emplace(id, Client::PendingCall{id_, outcome});
  trace("->", id, method);
  client_.send_(command(id, method, params, id_));
  return outcome;
}

}  // namespace skiff::cdp
