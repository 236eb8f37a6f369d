#pragma once

#include <gtest/gtest.h>

#include "engine/web/dom/document.h"
#include "engine_start.h"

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
  js::Persistent<web::Window> window_ = new_window();
};

}  // namespace skiff::test
