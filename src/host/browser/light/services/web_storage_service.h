#pragma once

#include "host/browser/light/context.h"
#include "host/browser/light/services/engine_link.h"

namespace skiff::browser {

// Local and session storage, for one engine process, which keeps a copy of each area that it has loaded.
class WebStorageService {
 public:
  // `tab_storage` holds the areas that end with the tab.
  WebStorageService(EngineLink& link, Context& context, store::LocalStorage& tab_storage);
  WebStorageService(const WebStorageService&) = delete;
  WebStorageService& operator=(const WebStorageService&) = delete;
  ~WebStorageService() { context_.storage_users.erase(this); }

  Json load(const std::string& origin, const Json& params);
  void change(const std::string& origin, const Json& params);
  // The origin's local storage has been replaced.
  void invalidate(const std::string& origin);

 private:
  struct Loaded {
    int64_t changes_seen = 0;
  };

  static bool is_shared(const std::string& origin, const Json& params);
  static std::string key_of(const std::string& origin, const Json& params);
  store::StorageArea& area_of(const std::string& origin, const Json& params);
  void relay(const std::string& origin, Json change);

  EngineLink& link_;
  Context& context_;
  store::LocalStorage& tab_storage_;
  std::map<std::string, Loaded> loaded_;
  // Since storage was last measured.
  size_t bytes_added_ = 0;
};

}  // namespace skiff::browser
