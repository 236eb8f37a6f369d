#pragma once

#include "host/browser/browser.h"
#include "host/serve/http_server.h"

namespace skiff::serve {

// Carries CDP between one client and the browser until either ends. With a `page`, the client speaks to that
// target without a session id, and the relay ends with it.
Task<> relay_cdp(UpgradedConnection& connection, size_t max_message_bytes, browser::Browser& browser,
                 std::string page);

}  // namespace skiff::serve
