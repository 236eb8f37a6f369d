#include "host/serve/mcp_sessions.h"

#include "base/strings.h"

namespace skiff::serve {
namespace {

constexpr size_t max_id_bytes = 128;
constexpr size_t max_remembered_ids = 10000;
constexpr io::Milliseconds sweep_interval = 250;

}  // namespace

McpSessions::McpSessions(tools::Environment& environment, std::shared_ptr<McpSession> default_session,
                         size_t limit, io::Milliseconds idle_limit)
    : environment_(environment),
      limit_(limit),
      idle_limit_(idle_limit),
      sessions_{{"default", std::move(default_session)}} {
  environment_.directory = this;
  if (idle_limit_ > 0) close_idle();
}

Result<std::shared_ptr<McpSession>> McpSessions::open(const std::string& id) {
  if (const auto found = sessions_.find(id); found != sessions_.end()) return found->second;
  if (std::ranges::contains(closed_, id))
    return fail(gone, "the session has been closed; initialize a new one");
  if (id.empty() || id.size() > max_id_bytes ||
      !std::ranges::all_of(id, [](char c) { return c > ' ' && c <= '~'; }))
    return fail(concat("a session id is 1 to ", max_id_bytes, " visible ASCII characters"));
  if (!is_opening_) return fail(full, "the server is shutting down");
  // The default session is always there, and does not count.
  if (sessions_.size() > limit_)
    return fail(full, concat("the server has its ", limit_, " sessions (--max-sessions); close one"));
  return sessions_[id] = std::make_shared<McpSession>(environment_, id, std::nullopt,
                                                      sessions_.at("default")->tool_set_factory());
}

Result<std::string> McpSessions::create(const std::string& name) {
  const std::string id = name.empty() ? to_ascii_lower(io::random_hex(16)) : name;
  std::erase(closed_, id);
  if (const auto opened = open(id); !opened) return fail(opened.error().message);
  return id;
}

Json McpSessions::list() const {
  Json entries = Json::array();
  for (const auto& [id, session] : sessions_) {
    Json entry{{"id", id}};
    if (const auto page = session->browsing().page()) entry.set("url", (*page)->url());
    entries.push(std::move(entry));
  }
  return entries;
}

Result<void> McpSessions::close(const std::string& id) {
  if (id == "default") return fail("the default session cannot be closed");
  const auto session = sessions_.extract(id);
  if (!session) return fail("no such session");
  session.mapped()->cancel_all("the session was closed");
  closed_.push_back(id);
  if (closed_.size() > max_remembered_ids) closed_.pop_front();
  return {};
}

void McpSessions::close_idle() {
  std::vector<std::string> idle;
  for (const auto& [id, session] : sessions_)
    if (session->idle_time() >= idle_limit_) idle.push_back(id);
  for (const std::string& id : idle) std::ignore = close(id);
  sweeper_.start(sweep_interval, [this] { close_idle(); });
}

}  // namespace skiff::serve
