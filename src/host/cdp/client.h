#pragma once

#include <functional>
#include <map>
#include <string>

#include "host/cdp/message.h"
#include "host/io/async.h"

namespace skiff::cdp {

class Session;

// The calling end of a connection. It must outlive its sessions.
class Client {
 public:
  explicit Client(std::function<void(std::string_view)> send) : send_(std::move(send)) {}

  void receive(std::string_view message);
  // Fails every call, now and later.
  void close(const Error& reason);
  bool is_closed() const { return closed_.has_value(); }

 private:
  friend class Session;
  struct PendingCall {
    std::string session;
    io::Promise<Result<Json>> outcome;
  };

  void fail_calls(std::string_view session, const Error& reason);

  std::function<void(std::string_view)> send_;
  std::map<int64_t, PendingCall> pending_;
  std::multimap<std::string, Session*, std::less<>> sessions_;
  std::optional<Error> closed_;
  int64_t last_id_ = 0;
};

// Calls and events under one session id. Several of these may share an id.
class Session {
 public:
  // It must not destroy a session.
  using EventHandler = std::function<void(std::string_view method, const Json& params)>;

  Session(Client& client, std::string id, EventHandler on_event = {});
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const std::string& id() const { return id_; }
  Client& client() const { return client_; }

  // Sends at once, so calls made before the first is awaited travel together.
  io::Promise<Result<Json>> call(std::string_view method, const Json& params = {}) const;
  // Stops waiting for the replies to the calls made so far.
  void fail_pending(const Error& reason) const { client_.fail_calls(id_, reason); }

 private:
  friend class Client;
  Client& client_;
  std::string id_;
  EventHandler on_event_;
};

}  // namespace skiff::cdp
