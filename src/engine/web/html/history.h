#pragma once

#include <optional>

#include "engine/js/to_js.h"

namespace skiff::web {

class Navigable;
class Window;

// https://html.spec.whatwg.org/#the-history-interface
class History final : public js::Wrappable {
  SKIFF_INTERFACE(History);

 public:
  explicit History(Window& window);

  Result<uint32_t> length() const;
  Result<js::Local> state();
  const std::string& scroll_restoration() const { return scroll_restoration_; }
  void set_scroll_restoration(std::string mode) { scroll_restoration_ = std::move(mode); }
  Result<void> go(int32_t delta);
  Result<void> back() { return go(-1); }
  Result<void> forward() { return go(1); }
  Result<void> push_state(js::Local data, std::string_view title, const std::optional<std::string>& url);
  Result<void> replace_state(js::Local data, std::string_view title, const std::optional<std::string>& url);

  // The current entry has changed.
  void forget_state() { states_by_world_.clear(); }

  js::Realm* home_realm() const override;
  void Trace(js::Visitor* visitor) const override;

 private:
  Result<Navigable*> navigable() const;
  Result<void> update(js::Local data, const std::optional<std::string>& url_text, bool replace);

  js::Member<Window> window_;
  std::map<int, js::Value> states_by_world_;
  std::string scroll_restoration_ = "auto";
};

}  // namespace skiff::web
