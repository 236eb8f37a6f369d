#pragma once

#include <optional>

#include "base/result.h"

// Chromium's names for failed loads, which drivers match on.
namespace skiff {

// Its message is the Network.ErrorReason.
inline constexpr ErrorKind failed_by_client{"FailedByClient"};

struct NetError {
  // Such as "net::ERR_FAILED".
  std::string_view text;
  int code;
  // A Network.ErrorReason.
  std::string_view reason = "Failed";
};

// The one nearest to a failure of the host's network or the engine's fetching.
NetError net_error_of(const Error& error);
// The failure that a client asks for by its Network.ErrorReason.
std::optional<Error> failure_for_reason(std::string_view reason);

}  // namespace skiff
