#pragma once

#include <set>

#include "host/cdp/client.h"
#include "host/driver/errors.h"
#include "host/driver/page_log.h"

namespace skiff::driver {

struct TabOptions {
  bool fast_clock = true;
  // Somebody will read the console and answer dialogs. Otherwise dialogs are dismissed.
  bool is_attended = true;
  bool may_open_files = false;
  // Alerts and beforeunload prompts wait for an answer too.
  bool holds_every_dialog = false;
  // For Tab::shows_answer_to_post().
  bool watches_methods = false;
  // Scripts that add to scripts/helpers.js in each helper world.
  std::vector<std::string_view> more_helpers;
};

struct Dialog {
  std::string describe() const;

  std::string type;
  std::string message;
  std::string default_text;
  // Of the frame that opened it.
  std::string url;
};

// Adds https:// to an address with no scheme.
std::string complete_url(std::string_view address);

// One page, driven over CDP in the same way on both engines.
class Tab {
 public:
  enum class Arrival : uint8_t { Page, Download };
  // Objects in this group last until release_objects().
  static constexpr std::string_view object_group = "skiff";

  // `origins` collects every origin that the tab's frames visit.
  Tab(cdp::Client& client, std::string target, std::string session, TabOptions options,
      std::set<std::string>& origins);

  // Hears each event of the page, after the tab has.
  void listen(cdp::Session::EventHandler listener) { listener_ = std::move(listener); }

  const std::string& target() const { return target_; }
  bool is_closed() const { return is_closed_; }
  void mark_closed() { is_closed_ = true; }

  // Fails with DialogOpen while a dialog blocks the page, or as soon as one opens.
  Task<Result<Json>> call(std::string_view method, const Json& params = {});
  void send(std::string_view method, const Json& params = {}) { session_.call(method, params); }
  void release_objects();

  // Returns when the new document has replaced the old.
  Task<Result<Arrival>> navigate(std::string address, io::Milliseconds timeout);
  // False before the first navigation, and after one that failed.
  bool has_page() const { return has_page_; }
  void assume_page() { has_page_ = true; }
  const std::string& url() const { return url_; }
  // The URL that navigate() was given, while its document lasts.
  const std::string& requested_url() const { return requested_url_; }
  // These count the main frame's documents, and its attempts to get another.
  uint64_t documents() const { return documents_; }
  uint64_t navigation_attempts() const { return navigation_attempts_; }

  void stop_loading();
  // Ends a script that keeps the page from answering.
  Task<> stop_script_if_busy();
  bool shows_answer_to_post() const { return shows_answer_to_post_; }
  // Whether the page may hold work that loading its URL again would lose.
  bool has_had_input() const { return has_had_input_; }
  void note_input() { has_had_input_ = true; }
  // Whether the main frame is waiting for its next document.
  bool is_navigating() const { return navigating_since_.has_value(); }

  // LP.wait; see docs/channel.md.
  Task<Result<Json>> wait(Json condition, io::Milliseconds timeout);
  Task<Result<Json>> wait_for_state(std::string_view state, io::Milliseconds timeout);
  // Whether the document's body has arrived by then. Fails if it was cut short.
  Task<Result<bool>> await_document(io::Milliseconds timeout);
  // LP.getPageStatus. While a dialog or a script blocks the page, the last one.
  Task<Result<Json>> status();
  bool has_fast_clock() const { return options_.fast_clock; }

  const std::optional<Dialog>& dialog() const { return dialog_; }
  Task<Result<void>> answer_dialog(bool accept, std::optional<std::string> text);
  // How to answer beforeunload prompts, in a tab that holds every dialog. With no answer they wait.
  void answer_unload_prompts(std::optional<bool> leave) { leaves_unsaved_work_ = leave; }
  uint64_t unload_prompts() const { return unload_prompts_; }
  // The alerts that were accepted since the last call.
  std::vector<Dialog> take_alerts() { return std::exchange(alerts_, {}); }
  PageLog& log() { return log_; }
  const PageLog& log() const { return log_; }

  // The execution context in a frame that has the driver's helpers and that page scripts cannot touch.
  Task<Result<int64_t>> helper_world(std::string frame);
  void forget_helper_worlds() { helper_worlds_.clear(); }

 private:
  void on_event(std::string_view method, const Json& params);
  void on_frame_navigated(const Json& frame);
  void on_dialog(Dialog dialog);
  Error dialog_error() const;

  std::string target_;
  TabOptions options_;
  std::set<std::string>& origins_;
  cdp::Session session_;
  std::string url_ = "about:blank";
  std::string requested_url_;
  std::string requested_loader_;
  Json last_status_;
  uint64_t documents_ = 0;
  uint64_t navigation_attempts_ = 0;
  std::optional<io::Milliseconds> navigating_since_;
  uint64_t unload_prompts_ = 0;
  std::optional<bool> leaves_unsaved_work_;
  cdp::Session::EventHandler listener_;
  bool may_hold_objects_ = false;
  bool is_posting_ = false;
  bool shows_answer_to_post_ = false;
  bool has_had_input_ = false;
  bool has_page_ = false;
  bool is_closed_ = false;
  std::optional<Dialog> dialog_;
  std::vector<Dialog> alerts_;
  PageLog log_;
  std::map<std::string, int64_t> helper_worlds_;
};

}  // namespace skiff::driver
