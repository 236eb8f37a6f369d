#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "host/io/async.h"
#include "host/io/fd.h"
#include "host/net/options.h"

namespace skiff::net {

class CurlMulti;

// A SOCKS5 proxy on loopback that makes another program's connections under the address policy. It resolves
// each name itself, once, and checks the address that it dials. https://www.rfc-editor.org/rfc/rfc1928
class GuardedProxy {
 public:
  static Result<std::unique_ptr<GuardedProxy>> start(Options options);
  explicit GuardedProxy(Options options);
  GuardedProxy(const GuardedProxy&) = delete;
  GuardedProxy& operator=(const GuardedProxy&) = delete;
  ~GuardedProxy();

  const std::string& url() const { return url_; }
  // Why the latest connection for this URL failed, which SOCKS has no words for.
  std::optional<Error> failure_of(const url::Url& url) const;

 private:
  void accept_one();
  Task<> serve(io::Fd client);
  Task<Result<io::Fd>> dial(std::string host, uint16_t port);

  Options options_;
  std::unique_ptr<CurlMulti> multi_;
  std::string url_;
  io::Fd listener_;
  std::unique_ptr<io::FdWatcher> watcher_;
  io::Timer backoff_;
  std::map<std::pair<std::string, uint16_t>, Error> failures_;
  io::Jobs tunnels_;
};

}  // namespace skiff::net
