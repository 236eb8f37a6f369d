#pragma once

#include "engine/js/to_js.h"

namespace skiff::web {

class GlobalScope;

// What the storage APIs that are written in JavaScript need of the engine; services.js describes it.
v8::Local<v8::Object> storage_natives();

js::Local indexed_db(GlobalScope& global);

}  // namespace skiff::web
