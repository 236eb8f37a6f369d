#pragma once

#include <memory>

#include "host/io/async.h"
#include "host/net/options.h"

namespace skiff::net {

class CurlMulti;
class HostLookups;

// One HTTP exchange at a time as the wire has it: no redirects, cookies or cache. It must outlive the bodies
// of its responses.
class Transport {
 public:
  explicit Transport(const Options& options);
  ~Transport();

  // The response as soon as its headers are in. Its body comes decoded.
  Task<Result<Response>> send(Request request);

 private:
  const Options& options_;
  io::Semaphore slots_;
  std::unique_ptr<HostLookups> lookups_;
  // Made on first use, because starting libcurl starts TLS.
  std::unique_ptr<CurlMulti> multi_;
};

// The request's headers and those that sending it adds.
Headers headers_on_wire(const Request& request);

}  // namespace skiff::net
