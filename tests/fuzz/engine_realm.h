#pragma once

#include "engine/web/dom/document.h"
#include "engine_start.h"

namespace skiff::fuzz {

// While it lives, code runs in the realm of a window with no frame and no host.
class EngineRealm {
 public:
  EngineRealm() {
    // The collector does not count the text that nodes hold, so it would come too late by itself.
    static unsigned uses = 0;
    if (++uses % 512 == 0) js::Vm::collect_garbage();
  }

  web::Document& new_document() const { return *js::make<web::Document>(window_, web::Document::Kind::Html); }

 private:
  static web::Window& shared_window() {
    static const auto& window = *new js::Persistent<web::Window>(test::new_window());
    return *window;
  }

  web::Window& window_ = shared_window();
  v8::HandleScope handles_{js::isolate()};
  v8::Context::Scope context_{window_.main_realm().context()};
};

}  // namespace skiff::fuzz
