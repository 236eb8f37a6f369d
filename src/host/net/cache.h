#pragma once

#include "host/net/message.h"

namespace skiff::net {

class Transport;

// A private HTTP cache on disk, one file per URL. https://www.rfc-editor.org/rfc/rfc9111
class Cache {
 public:
  Cache(std::string folder, int64_t entry_limit) : folder_(std::move(folder)), entry_limit_(entry_limit) {}

  // `mode` is one of the Fetch standard's cache modes.
  Task<Result<Response>> send(Transport& transport, Request request, std::string mode);
  void clear() const;

 private:
  std::string path_for(const Request& request) const;
  void trim_folder();

  std::string folder_;
  int64_t entry_limit_;
  int64_t writes_ = 0;
};

}  // namespace skiff::net
