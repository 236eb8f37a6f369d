#pragma once

#include <set>

#include "host/browser/browser.h"
#include "host/serve/http_server.h"

namespace skiff::serve {

// The sockets of one browser, which Browser.close ends together.
struct RelayGroup {
  std::set<const std::function<void()>*> hang_ups;
  std::function<void()> on_close = [] {};
};

// Carries CDP between one client and the browser until either ends. With a `page`, the client speaks to that
// target without a session id, and the relay ends with it.
Task<> relay_cdp(UpgradedConnection& connection, size_t max_message_bytes, browser::Browser& browser,
                 RelayGroup& group, std::string page);

}  // namespace skiff::serve
