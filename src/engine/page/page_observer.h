#pragma once

#include "engine/web/console/console_message.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/navigable.h"

namespace skiff::page {

class Frame;

// A request as a page sees it: the fetch, and the frame and load that it belongs to.
struct Request {
  const web::FetchInfo& fetch;
  std::string id;
  std::string frame_id;
  std::string loader_id;
};

// Hears what happens in a page. Only did_prepare_document() may run script.
class PageObserver {
 public:
  virtual void did_attach(Frame& frame) {}
  virtual void will_detach(Frame& frame) {}
  virtual void did_request_navigation(Frame& frame, const web::NavigationRequest& request) {}
  virtual void did_start_loading(Frame& frame) {}
  virtual void did_commit(Frame& frame) {}
  virtual void did_reopen_document(Frame& frame) {}
  virtual void did_navigate_within_document(Frame& frame) {}
  // CDP's names: "init", "DOMContentLoaded", "load", "networkAlmostIdle", "networkIdle".
  virtual void did_reach(Frame& frame, std::string_view milestone) {}
  virtual void did_stop_loading(Frame& frame) {}

  // A realm is new, or has a new document.
  virtual void did_create_realm(Frame& frame, js::Realm& realm) {}
  // The new document is in place, and none of it has been parsed.
  virtual void did_prepare_document(Frame& frame) {}
  virtual void will_discard_realm(Frame& frame, js::Realm& realm) {}
  virtual void did_discard_realm(Frame& frame, js::Realm& realm) {}
  virtual void did_log(Frame& frame, const web::ConsoleMessage& message) {}

  // Returns true if it has seen to the dialog; `answer` is then empty for a dismissed one.
  virtual bool run_dialog(Frame& frame, const web::Dialog& dialog, std::optional<std::string>& answer) {
    return false;
  }

  virtual void will_send(const Request& request, const web::ResponseHead* redirect) {}
  virtual void did_receive_response(const Request& request, const web::ResponseHead& head) {}
  virtual void did_receive_data(const Request& request, std::string_view bytes) {}
  virtual void did_finish(const Request& request) {}
  virtual void did_fail(const Request& request, const Error& error) {}

 protected:
  ~PageObserver() = default;
};

}  // namespace skiff::page
