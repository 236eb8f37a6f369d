#pragma once

#include "host/browser/light/downloads.h"
#include "host/net/cookie_jar.h"
#include "host/store/state.h"

namespace skiff::browser {

// What the tabs of one browser context share.
struct Context {
  std::string id;
  net::CookieJar cookies;
  Downloads downloads;
  store::LocalStorage local_storage;
};

}  // namespace skiff::browser
