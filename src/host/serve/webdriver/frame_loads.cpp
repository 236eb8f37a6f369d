#include "host/serve/webdriver/frame_loads.h"

#include "base/strings.h"

namespace skiff::serve::webdriver {
namespace {

// How long a navigation may take from being asked for to beginning.
constexpr io::Milliseconds start_time = 1000;
constexpr io::Milliseconds check_interval = 50;

}  // namespace

void FrameLoads::expect(const std::string& frame) { expected_until_[frame] = io::now() + start_time; }

void FrameLoads::on_event(std::string_view method, const Json& params) {
  const std::string& frame = params["frameId"].string();
  if (method == "Page.frameRequestedNavigation" && params["disposition"].string() == "currentTab")
    expect(frame);
  const bool has_ended = is_one_of(method, {"Page.frameStoppedLoading", "Page.frameDetached"});
  if (method == "Page.frameStartedLoading" || method == "Page.navigatedWithinDocument" ||
      method == "Page.frameDetached")
    expected_until_.erase(frame);
  if (method == "Page.frameStartedLoading") {
    loading_.insert(frame);
    parsing_.insert(frame);
  }
  if (has_ended) loading_.erase(frame);
  if (has_ended || (method == "Page.lifecycleEvent" && params["name"].string() == "DOMContentLoaded"))
    parsing_.erase(frame);
  if (method == "Inspector.targetCrashed") {
    loading_.clear();
    parsing_.clear();
  }
  changed_.notify();
}

Task<Result<void>> FrameLoads::wait(driver::Tab& tab, std::string frame, bool only_parsed,
                                    io::Deadline deadline) {
  const auto is_pending = [&] {
    const auto expected = expected_until_.find(frame);
    return (only_parsed ? parsing_ : loading_).contains(frame) ||
           (expected != expected_until_.end() && io::now() < expected->second);
  };
  while (is_pending() && !tab.dialog() && !tab.is_closed()) {
    if (deadline.has_passed()) {
      tab.stop_loading();
      loading_.clear();
      parsing_.clear();
      co_return fail(driver::navigation_timeout,
                     "the page did not load within the session's pageLoad timeout");
    }
    co_await changed_.changed_within(std::min(check_interval, deadline.remaining()));
  }
  co_return {};
}

}  // namespace skiff::serve::webdriver
