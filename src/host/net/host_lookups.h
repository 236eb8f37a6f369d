#pragma once

#include <map>

#include "base/result.h"
#include "host/io/async.h"

namespace skiff::net {

// Lets one request look a name up while the others for that name wait. libcurl would ask for each of them.
class HostLookups {
  struct Name;

 public:
  // Held by the request that looks. If it ends without a report, the next one looks.
  class Turn {
   public:
    Turn() = default;
    Turn(std::shared_ptr<Name> name, io::Semaphore::Permit permit)
        : name_(std::move(name)), permit_(std::move(permit)) {}
    void report(const Result<void>& outcome);

   private:
    std::shared_ptr<Name> name_;
    io::Semaphore::Permit permit_;
  };

  // Fails as the last look-up of `host` did, if that was a moment ago.
  Task<Result<Turn>> wait_for(std::string host);

 private:
  std::map<std::string, std::shared_ptr<Name>> names_;
};

}  // namespace skiff::net
