#pragma once

#include "host/browser/light/services/socket_service.h"
#include "host/browser/light/services/web_storage_service.h"

namespace skiff::browser {

// The services by which one engine process stores data and talks to other tabs and to sockets.
// docs/channel.md lists them.
class PageServices {
 public:
  // What a tab lends to each of its processes.
  struct Resources {
    Context& context;
    net::Network& network;
    store::LocalStorage& tab_storage;
  };

  PageServices(EngineLink& link, const Resources& resources);
  ~PageServices();

  // Every call gets a reply, even one of an unknown method.
  void handle_call(uint32_t id, std::string_view method, const Json& params, std::string_view body);
  void handle_notice(std::string_view method, const Json& params, std::string_view bytes);
  SocketService& sockets() { return sockets_; }
  void credit(uint32_t id, int64_t consumed) { sockets_.credit(id, consumed); }
  void cancel(uint32_t id);

 private:
  Result<Json> answer(uint32_t id, std::string_view method, const Json& params, std::string_view body);
  Result<void> stream_records(uint32_t id, const Json& params);
  void broadcast(const std::string& origin, const Json& params, std::string_view bytes) const;

  EngineLink& link_;
  Context& context_;
  WebStorageService web_storage_;
  SocketService sockets_;
};

}  // namespace skiff::browser
