#pragma once

#include <map>

#include "engine/page/page_observer.h"
#include "engine/runtime/event_loop.h"

namespace skiff::page {

class Page;

// Follows a page's requests: tells its observers of them, and knows for how long the network has been quiet.
class NetworkActivity {
 public:
  // How long the network must be quiet to count as idle, in page time.
  static constexpr double idle_ms = 500;
  static constexpr size_t almost_idle_requests = 2;

  explicit NetworkActivity(Page& page);
  ~NetworkActivity();

  size_t in_flight() const { return in_flight_; }
  std::vector<std::string> urls_in_flight() const;
  // The page time since which at most `allowed` (0 or almost_idle_requests) requests have been in flight.
  std::optional<double> quiet_since(size_t allowed) const { return quiet_since_.at(allowed == 0 ? 0 : 1); }
  // A frame has loaded a document, and wants to hear of idleness again.
  void restart_idle_timers();

 private:
  class Router;

  void will_send(const web::FetchInfo& fetch, const web::ResponseHead* redirect);
  void did_receive_response(const web::FetchInfo& fetch, const web::ResponseHead& head);
  void did_receive_data(const web::FetchInfo& fetch, std::string_view bytes);
  void did_finish(const web::FetchInfo& fetch);
  void did_fail(const web::FetchInfo& fetch, const Error& error);

  Request take(const web::FetchInfo& fetch);
  Request identify(const web::FetchInfo& fetch) const;
  void update_quiet();
  void start_idle_timer(size_t level);

  Page& page_;
  std::map<uint64_t, Request> requests_;
  // Less those in the background.
  size_t in_flight_ = 0;
  // Idle, then almost idle.
  std::array<std::optional<double>, 2> quiet_since_{0.0, 0.0};
  std::array<runtime::TimerId, 2> idle_timers_;
};

}  // namespace skiff::page
