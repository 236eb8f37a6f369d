#pragma once

#include "engine/js/to_js.h"
#include "engine/web/html/settings.h"

namespace skiff::web {

class GlobalScope;

// What a window's and a worker's navigator share. The fixed strings are those that HTML prescribes.
// https://html.spec.whatwg.org/#the-navigator-object
class NavigatorBase : public js::Wrappable {
 public:
  explicit NavigatorBase(GlobalScope& global);
  GlobalScope& global_scope() const { return *global_; }

  static std::string_view app_code_name() { return "Mozilla"; }
  static std::string_view app_name() { return "Netscape"; }
  static std::string app_version();
  static std::string platform();
  static std::string_view product() { return "Gecko"; }
  static std::string_view product_sub() { return "20030107"; }
  static std::string user_agent();
  static std::string_view vendor() { return "Google Inc."; }
  static std::string_view vendor_sub() { return ""; }
  static std::string language();
  js::Local languages();
  static bool on_line();
  static uint32_t hardware_concurrency();

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  js::Member<GlobalScope> global_;
  // What languages() last gave.
  std::vector<std::string> languages_;
};

class Navigator final : public NavigatorBase {
  SKIFF_INTERFACE(Navigator);

 public:
  using NavigatorBase::NavigatorBase;

  static bool cookie_enabled() { return true; }
  static bool webdriver() { return true; }
  int32_t max_touch_points() const;
  static bool java_enabled() { return false; }
  static bool pdf_viewer_enabled() { return false; }
};

class Window;
Navigator& navigator(Window& window);
inline Navigator& client_information(Window& window) { return navigator(window); }

}  // namespace skiff::web
