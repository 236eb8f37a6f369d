// A tab as a window: what it shows, its size, its wait for debuggers, and its closing.
#include "base/unicode.h"
#include "host/browser/light/light_tab.h"

namespace skiff::browser {
namespace {

constexpr int64_t max_window_side = 16384;
constexpr size_t max_title_bytes = 4096;

}  // namespace

std::string LightTab::title() const {
  if (!title_.empty()) return title_;
  const size_t scheme = url_.starts_with("http") ? url_.find("://") : std::string::npos;
  return scheme == std::string::npos ? url_ : url_.substr(scheme + 3);
}

void LightTab::expect_first_page(std::string url) {
  url_ = std::move(url);
  awaits_first_page_ = true;
}

void LightTab::on_notice(const Json& notice) {
  if (notice["method"].string() == "process.entered") is_entering_ = false;
  if (notice["method"].string() != "window.show") return on_window_request(notice);
  const Json& params = notice["params"];
  if (awaits_first_page_ && !params["isNavigation"].boolean()) return;
  awaits_first_page_ = false;
  url_ = params["url"].string();
  title_ = truncate_utf8(params["title"].string(), max_title_bytes);
  on_change();
}

void LightTab::notify_page(std::string_view method, Json params) const {
  if (process_) process_->notify(method, params.set("targetId", id_));
}

void LightTab::resize(int64_t width, int64_t height) {
  if (width <= 0 && height <= 0) return;
  if (width > 0) window.width = std::min(width, max_window_side);
  if (height > 0) window.height = std::min(height, max_window_side);
  notify_page("window.resize", {{"width", window.width}, {"height", window.height}});
}

void LightTab::when_released(std::function<void()> step) {
  if (is_held())
    held_steps_.push_back(std::move(step));
  else
    step();
}

void LightTab::release(const std::string& session) {
  if (holders_.erase(session) == 0 || is_held()) return;
  for (const auto& step : std::exchange(held_steps_, {})) step();
}

void LightTab::resume_opener() {
  when_released([this] { notify_page("window.resume"); });
}

void LightTab::refuse_popup(const std::string& id) { process_->notify("window.discard", {{"targetId", id}}); }

bool LightTab::ask_page_to_close() {
  if (!process_ || is_held()) return false;
  is_asked_to_close_ = true;
  notify_page("window.requestClose");
  return true;
}

void LightTab::emit_page_event(std::string_view method, const Json& params) const {
  for (const auto& [id, session] : sessions_)
    if (settings_.has_enabled(id, "Page")) session.deliver(cdp::event(method, params, id));
}

}  // namespace skiff::browser
