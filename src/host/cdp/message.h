#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/json.h"

// The wire format of the Chrome DevTools Protocol.
namespace skiff::cdp {

// Error kinds, each of which has a protocol error code.
inline constexpr ErrorKind failed{"ProtocolError"};
inline constexpr ErrorKind bad_message{"BadMessage"};
inline constexpr ErrorKind unknown_method{"UnknownMethod"};
inline constexpr ErrorKind unknown_session{"UnknownSession"};
inline constexpr ErrorKind bad_params{"BadParams"};
inline constexpr ErrorKind crashed{"PageCrashed"};
// Those of the LP domain, which travel by name.
inline constexpr ErrorKind invalid_params{"InvalidParams"};
inline constexpr ErrorKind invalid_node_id{"InvalidNodeId"};
inline constexpr ErrorKind frame_not_loaded{"FrameNotLoaded"};
inline constexpr ErrorKind internal_error{"InternalError"};

// What routing needs to know of a message. The views point into it.
struct Envelope {
  // Skips over the values instead of parsing them, so a large message costs little.
  static Result<Envelope> scan(std::string_view message);

  // An object, also when the message has none.
  Result<Json> parse_params() const;

  std::optional<int64_t> id;
  std::string_view method;
  std::string_view session;
  std::string_view params;
};

// An empty session is the browser's own.
std::string command(int64_t id, std::string_view method, const Json& params, std::string_view session);
std::string reply(int64_t id, const Result<Json>& outcome, std::string_view session);
std::string event(std::string_view method, const Json& params, std::string_view session);

// These move a message into a session and out of one, and parse nothing if they can help it.
std::string in_session(const Envelope& command, std::string_view session);
std::string without_session(std::string_view message, std::string_view session);

// The error that a reply's `error` member stands for.
Error read_error(const Json& error);

}  // namespace skiff::cdp
