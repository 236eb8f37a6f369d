#pragma once

#include "engine/js/to_js.h"

// https://w3c.github.io/ServiceWorker/#cache-objects
namespace skiff::web {

class GlobalScope;

v8::Local<v8::Object> cache_natives();
// Undefined outside a secure context.
Result<js::Local> caches(GlobalScope& global);

}  // namespace skiff::web
