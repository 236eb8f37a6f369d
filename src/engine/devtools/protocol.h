#pragma once

#include <string>
#include <string_view>

#include "base/json.h"

// Each kind has its code on the wire; an error of any other kind is -32000.
namespace skiff::CdpError {
inline constexpr ErrorKind UnknownMethod{"UnknownMethod"};
inline constexpr ErrorKind InvalidRequest{"InvalidRequest"};
inline constexpr ErrorKind InvalidParams{"BadParameters"};
// Of the same code, for a value of the right type: the message goes out as it is.
inline constexpr ErrorKind BadValue{"BadValue"};
// The LP domain's own failures: the message is a name, and the data says more.
inline constexpr ErrorKind Lp{"Lp"};
}  // namespace skiff::CdpError

namespace skiff::devtools {

// Sends a command's one reply. It may outlive the command and the session.
struct Responder {
  void operator()(const Result<Json>& outcome) const;

  int64_t id = 0;
  std::string session_id;
};

struct Command {
  // These fail when the parameter is missing or of another type.
  Result<std::string> string(std::string_view name) const;
  Result<int64_t> integer(std::string_view name) const;
  Result<double> number(std::string_view name) const;
  Result<bool> boolean(std::string_view name) const;

  Json params;
  Responder respond;
};

// A handler's result. Null is an empty reply.
using Outcome = Result<Json>;
// What a handler returns when it will call `respond` itself.
Outcome replies_later();
bool is_replying_later(const Outcome& outcome);

void send_event(const std::string& session_id, std::string_view method, const Json& params);

}  // namespace skiff::devtools
