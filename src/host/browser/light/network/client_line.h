#pragma once

#include <functional>

#include "host/cdp/message.h"

namespace skiff::browser {

// The way to one session's client. Requests may outlast the session, and then nothing is said.
class ClientLine {
 public:
  using Deliver = std::function<void(std::string_view message)>;

  ClientLine(std::string session, Deliver deliver)
      : session_(std::move(session)), deliver_(std::move(deliver)) {}

  void emit(std::string_view method, const Json& params) const {
    if (is_open_) deliver_(cdp::event(method, params, session_));
  }
  void reply(int64_t id, const Result<Json>& outcome) const {
    if (is_open_) deliver_(cdp::reply(id, outcome, session_));
  }
  void close() { is_open_ = false; }

 private:
  std::string session_;
  Deliver deliver_;
  bool is_open_ = true;
};

}  // namespace skiff::browser
