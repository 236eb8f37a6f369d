#pragma once

#include "host/browser/browser.h"
#include "host/browser/chromium/load_tracker.h"
#include "host/browser/watchdog.h"
#include "host/cdp/client.h"

namespace skiff::browser {

// The host's own session on a Chromium page, through which it answers the LP methods.
class ChromiumPage {
 public:
  ChromiumPage(const cdp::Session& browser, std::string target, const Options& options,
               const net::Network& network);
  ChromiumPage(const ChromiumPage&) = delete;
  ChromiumPage& operator=(const ChromiumPage&) = delete;

  static bool answers(std::string_view method) {
    return method.starts_with("LP.") || method == "Page.navigate";
  }
  // Page.navigate also gets `cause`, which is `errorText` in Skiff's terms.
  void start_answering(std::string method, Json params, std::function<void(const Result<Json>&)> reply);

  // A client is waiting for the page.
  void watch();
  bool has_crashed() const { return has_crashed_; }
  LoadTracker& loads() { return loads_; }

 private:
  Task<> attach(const net::Network& network);
  void on_event(std::string_view method, const Json& params);
  Task<> ping();
  Task<> run(std::string method, Json params, std::function<void(const Result<Json>&)> reply);
  Task<Result<Json>> answer(const std::string& method, Json params);
  Task<Result<Json>> navigate(const Json& params);
  Task<Result<Json>> page_status();
  Task<Result<Json>> read(std::string_view method, Json params);
  Task<Result<Json>> wait_for_state(const std::string& state, io::Deadline deadline);
  Task<Result<Json>> poll(const Json& params);
  Task<Result<Json>> check(const Json& params);
  Task<Result<int64_t>> isolated_world();
  Task<Result<Json>> evaluate_isolated(std::string expression);
  // 0 when nothing matches.
  Task<Result<int64_t>> query(const std::string& selector);

  const cdp::Session& browser_;
  std::string target_;
  const Options& options_;
  std::unique_ptr<cdp::Session> session_;
  std::optional<Result<void>> attached_;
  LoadTracker loads_;
  Watchdog watchdog_;
  bool has_crashed_ = false;
  bool has_open_dialog_ = false;
  io::Jobs jobs_;
};

}  // namespace skiff::browser
