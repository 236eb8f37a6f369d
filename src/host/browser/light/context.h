#pragma once

#include "host/net/cookie_jar.h"
#include "host/store/state.h"

namespace skiff::browser {

// What the tabs of one browser context share.
struct Context {
  std::string id;
  net::CookieJar cookies;
  store::LocalStorage local_storage;
};

}  // namespace skiff::browser
