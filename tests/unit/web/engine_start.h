#pragma once

#include "engine/js/vm.h"
#include "engine/web/bindings/web_embedder.h"
#include "engine/web/html/window.h"

namespace skiff::test {

// A window with no frame and no host.
inline web::Window* new_window() {
  // V8 starts once per process, and lives to its end.
  [[maybe_unused]] static const bool started = [] {
    new runtime::EventLoop;
    js::initialize_v8(web::web_embedder());
    new js::Vm({});
    ::new v8::HandleScope(js::isolate());
    return true;
  }();
  return web::Window::create(nullptr);
}

}  // namespace skiff::test
