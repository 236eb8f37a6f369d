#pragma once

#include "host/serve/access.h"

namespace skiff::serve {

struct DriverServerOptions {
  Access access;
  // 0 picks a free one.
  int64_t port = 9222;
  // If given, the server listens there and not on TCP.
  std::string unix_socket;
  bool serves_cdp = true;
  bool serves_webdriver = false;
  bool serves_metrics = false;
  int64_t max_connections = 256;
  int64_t max_pending_connections = 128;
  int64_t max_message_bytes = 64LL << 20U;
  int64_t max_http_message_bytes = 16LL << 20U;
  // For WebDriver; 0 is never.
  int64_t session_timeout_seconds = 60;
  // How long clients may go on after SIGTERM.
  int64_t drain_seconds = 0;
  // For WebDriver; empty is a temporary one.
  std::string download_folder;
};

}  // namespace skiff::serve
