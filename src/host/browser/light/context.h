#pragma once

#include <set>

#include "host/browser/light/downloads.h"
#include "host/browser/light/permissions.h"
#include "host/browser/light/services/lock_table.h"
#include "host/net/cookie_jar.h"
#include "host/store/record_store.h"
#include "host/store/state.h"

namespace skiff::browser {

class NetworkInspector;
class WebStorageService;

// What the tabs of one browser context share.
struct Context {
  std::string id;
  std::shared_ptr<NetworkInspector> browser_inspector;
  net::CookieJar cookies;
  Downloads downloads;
  Permissions permissions;
  store::LocalStorage local_storage;
  std::set<WebStorageService*> storage_users;
  store::RecordStore records;
  LockTable locks;
  // The origins for which each process has opened a BroadcastChannel.
  std::map<EngineLink*, std::set<std::string>> broadcast_listeners;
};

}  // namespace skiff::browser
