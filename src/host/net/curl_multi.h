#pragma once

#include <curl/curl.h>

#include <functional>
#include <map>
#include <memory>

#include "host/io/loop.h"
#include "host/net/options.h"

namespace skiff::net {

// Drives libcurl's transfers from the event loop, over one pool of connections.
class CurlMulti {
 public:
  explicit CurlMulti(const Options& options);
  CurlMulti(const CurlMulti&) = delete;
  CurlMulti& operator=(const CurlMulti&) = delete;
  ~CurlMulti();

  // A transfer that only connects loses its connection when it is removed.
  enum class WhenDone : uint8_t { Remove, Keep };

  void add(CURL* transfer, std::function<void(CURLcode)> on_done, WhenDone when_done = WhenDone::Remove);
  void remove(CURL* transfer);

 private:
  static int on_socket(CURL* transfer, curl_socket_t socket, int wanted, void* self, void* unused);
  static int on_timeout(CURLM* multi, long delay, void* self);
  void advance(curl_socket_t socket, int events);

  CURLM* multi_;
  io::Timer timer_;
  std::map<curl_socket_t, io::FdWatcher> watchers_;
  std::map<CURL*, std::pair<std::function<void(CURLcode)>, WhenDone>> transfers_;
};

struct TrustStore {
  std::string file;
  std::string folder;
};

// libcurl's built-in default is the bundle of the environment that built it, not the user's.
TrustStore find_system_trust_store();

// Applies the proxy, TLS and connection settings for a transfer to `host`.
void configure_connection(CURL* transfer, const Options& options, std::string_view host);
// Those of the server, not of a proxy.
void skip_certificate_checks(CURL* transfer);

}  // namespace skiff::net
