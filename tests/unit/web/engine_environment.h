#pragma once

#include <gtest/gtest.h>

#include "engine/js/vm.h"
#include "engine/web/bindings/web_embedder.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/window.h"

namespace skiff::test {

// A fixture that runs inside the realm of a window with no frame and no host.
class EngineTest : public testing::Test {
 protected:
  web::Window& window() const { return *window_; }
  web::Document& new_html_document() const {
    return *js::make<web::Document>(*window_, web::Document::Kind::Html);
  }

  // A handle scope cannot be a member of a fixture, which lives on the heap.
  void SetUp() override { window_->main_realm().context()->Enter(); }
  void TearDown() override { window_->main_realm().context()->Exit(); }

 private:
  static web::Window* new_window() {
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

  js::Persistent<web::Window> window_ = new_window();
};

}  // namespace skiff::test
