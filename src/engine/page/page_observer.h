#pragma once

#include <set>

#include "base/json.h"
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

// A dialog that blocks its page.
struct OpenDialog {
  Frame& frame;
  const web::Dialog& details;
  // Those that have been told of it. It is dismissed when none is left.
  std::set<std::string> sessions;
  bool is_closed = false;
  // Absent if it was dismissed.
  std::optional<std::string> answer;
};

// Hears what happens in a page. Only did_prepare_document() and did_open_file_chooser() may run script.
class PageObserver {
 public:
  virtual void did_attach(Frame& frame) {}
  virtual void will_detach_subtree(Frame& frame) {}
  virtual void will_detach(Frame& frame) {}
  virtual void will_open_window(const web::NavigationRequest& request, std::string_view features) {}
  virtual void did_request_navigation(Frame& frame, const web::NavigationRequest& request) {}
  // `kind` is as CDP names it: "differentDocument", "sameDocument", "reload", …
  virtual void did_start_navigating(Frame& frame, const url::Url& url, const std::string& loader_id,
                                    std::string_view kind) {}
  virtual void did_start_loading(Frame& frame) {}
  // The old document has unloaded; its realms and frames are about to go.
  virtual void will_commit(Frame& frame) {}
  virtual void did_commit(Frame& frame) {}
  virtual void did_reopen_document(Frame& frame) {}
  virtual void did_navigate_within_document(Frame& frame, bool by_history_api) {}
  // CDP's names: "init", "DOMContentLoaded", "load", "networkAlmostIdle", "networkIdle".
  virtual void did_reach(Frame& frame, std::string_view milestone) {}
  virtual void did_stop_loading(Frame& frame) {}
  // The tab goes on in a fresh process, whose observers get what this one's have added to `state`.
  virtual void will_leave_process(Json& state) {}
  virtual void did_enter_process(const Json& state) {}

  // A realm is new, or has a new document.
  virtual void did_create_realm(Frame& frame, js::Realm& realm) {}
  // The new document is in place, and none of it has been parsed.
  virtual void did_prepare_document(Frame& frame) {}
  virtual void will_discard_realm(Frame& frame, js::Realm& realm) {}
  virtual void did_discard_realm(Frame& frame, js::Realm& realm) {}
  virtual void did_log(Frame& frame, const web::ConsoleMessage& message) {}

  virtual void did_compile(Frame& frame, const web::CompiledScript& script) {}

  virtual void did_open_dialog(OpenDialog& dialog) {}
  virtual void did_close_dialog(const OpenDialog& dialog) {}
  virtual void did_open_file_chooser(web::Element& input) {}
  virtual void did_change_device(const web::Device& before) {}

  virtual void will_send(const Request& request, const web::ResponseHead* redirect) {}
  virtual void did_receive_response(const Request& request, const web::ResponseHead& head) {}
  virtual void did_receive_data(const Request& request, std::string_view bytes) {}
  virtual void did_finish(const Request& request) {}
  virtual void did_fail(const Request& request, const Error& error) {}

 protected:
  ~PageObserver() = default;
};

}  // namespace skiff::page
