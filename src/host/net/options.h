#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/net/address_policy.h"
#include "host/net/message.h"

namespace skiff::net {

class Pacer;

// A limit of 0 is none.
struct Options {
  static constexpr io::Milliseconds default_timeout = 15000;
  static constexpr io::Milliseconds default_connect_timeout = 8000;
  static constexpr int64_t default_max_concurrent = 40;
  static constexpr int64_t default_max_host_connections = 6;
  static constexpr int64_t default_max_web_sockets = 255;
  static constexpr int64_t default_max_response_bytes = 1LL << 30U;

  std::string user_agent;
  std::string locale = "en-US";
  // These replace any others of the same name.
  Headers extra_headers;

  // Empty: the usual *_proxy variables apply.
  std::string proxy;
  std::string proxy_bearer_token;
  // PEM certificates that replace the system's.
  std::string trusted_certificates;
  bool verify_tls = true;
  bool allow_http2 = true;

  io::Milliseconds timeout = default_timeout;
  io::Milliseconds connect_timeout = default_connect_timeout;
  int64_t max_concurrent = default_max_concurrent;
  int64_t max_host_connections = default_max_host_connections;
  // Of one tab.
  int64_t max_web_sockets = default_max_web_sockets;
  int64_t max_response_bytes = default_max_response_bytes;
  io::Milliseconds navigation_delay = 0;
  int64_t navigation_burst = 1;
  // It must outlive the network.
  Pacer* pacer = nullptr;

  std::string cache_folder;
  int64_t cache_entry_limit = 1000;

  bool obey_robots = false;
  std::vector<std::string> blocked_urls;
  AddressPolicy addresses;
};

}  // namespace skiff::net
