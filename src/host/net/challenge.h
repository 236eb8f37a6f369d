#pragma once

#include "host/net/message.h"

namespace skiff::net {

// A server's demand for a password. https://www.rfc-editor.org/rfc/rfc9110#name-http-authentication
struct Challenge {
  bool is_digest;
  std::string realm;
};

// The strongest that can be answered: Digest, or else Basic.
std::optional<Challenge> challenge_in(const Response& response);

}  // namespace skiff::net
