#pragma once

#include <map>

#include "host/browser/document_transfer.h"
#include "host/net/guarded_proxy.h"

namespace skiff::browser {

// "<Cause>: <detail>" for one of Chromium's net:: errors.
std::string explain_net_error(std::string_view error);

// Follows a Chromium page's events to know what it has loaded and what it is still doing.
class LoadTracker {
 public:
  explicit LoadTracker(std::string main_frame) : main_frame_(std::move(main_frame)) {}

  void on_event(std::string_view method, const Json& params);
  void on_command(std::string_view method);
  void set_frame(const Json& frame);
  // The cause behind the next failure of the main frame's request.
  void expect_failure(std::string cause) { known_failure_ = std::move(cause); }
  // Of the main frame's latest request.
  std::string explain_failure(std::string_view net_error) const;

  const std::string& loader() const { return loader_; }
  const std::string& url() const { return url_; }
  bool is_navigating() const { return is_navigating_; }
  // Chromium is showing a page of its own in place of the site's.
  bool shows_error_page() const { return shows_error_page_; }
  DocumentTransfer& document() { return document_; }
  io::Condition& changes() { return changes_; }

  // What keeps the page from a load state, or from being "settled" for a wait that began at `since`.
  // Empty when it is there.
  std::string obstacle(std::string_view state, io::Milliseconds since) const;
  std::string header(std::string_view name) const;
  // LP.getPageStatus, less the title.
  Json status() const;

  // The one that Chromium's connections go through, if any.
  const net::GuardedProxy* proxy = nullptr;

 private:
  struct Request {
    std::string url;
    std::string type;
    std::string frame;
    std::string loader;
    io::Milliseconds started = 0;
  };
  // What is known of the current document.
  struct Report {
    Json response;
    std::string navigate_error;
    std::string resource_challenge;
    std::map<std::string, int> failed;
    std::map<std::string, int> blocked;
    int script_errors = 0;
  };

  void on_page_event(std::string_view method, const Json& params);
  void on_network_event(std::string_view method, const Json& params);
  void on_response(const Request& request, const Json& response);
  void on_failure(const std::string& id, const Request& request, const Json& params);
  bool is_main_document(const Request& request) const;
  std::string describe_requests(io::Milliseconds since) const;

  std::string main_frame_;
  std::string loader_;
  std::string url_ = "about:blank";
  std::string document_request_;
  std::string requested_url_;
  std::string known_failure_;
  Report report_;
  // For the document that is on its way.
  Report next_report_;
  std::map<std::string, Request> in_flight_;
  // When more than none, and more than two, requests were last in flight.
  io::Milliseconds last_busy_ = 0;
  io::Milliseconds last_crowded_ = 0;
  io::Milliseconds last_activity_ = 0;
  io::Milliseconds expected_until_ = 0;
  // Older requests, such as long polls, are not waited for when the page settles.
  std::optional<io::Milliseconds> action_began_;
  bool is_navigating_ = false;
  bool is_parsed_ = false;
  bool is_loaded_ = false;
  bool shows_error_page_ = false;
  DocumentTransfer document_;
  io::Condition changes_;
};

}  // namespace skiff::browser
