#pragma once

#include <functional>

#include "base/result.h"
#include "engine/page/session_history.h"
#include "engine/web/html/navigable.h"

namespace skiff::page {

class Navigation;
class Page;
struct Commit;

class Frame final : public web::Navigable {
 public:
  // Hears the loader's id once a navigation has committed or failed. The id is empty within a document.
  using NavigationEnded = std::function<void(const std::string& loader_id, const Result<void>& outcome)>;

  Frame(Page& page, Frame* parent, web::Element* container);
  static Frame* of(const web::Document& document) { return static_cast<Frame*>(web::navigable_of(document)); }
  // It has the origin of `creator`, if there is one.
  void show_initial_document(const web::Document* creator);

  Page& page() const { return page_; }
  Frame* parent_frame() const { return static_cast<Frame*>(parent()); }
  const std::string& id() const { return id_; }
  void set_id(std::string id) { id_ = std::move(id); }
  const std::string& loader_id() const { return loader_id_; }
  const HistoryItem& history_item() const { return item_; }
  std::string title() const;
  // Set while an error page stands in for it.
  const std::string& unreachable_url() const { return unreachable_url_; }

  // Script or a client has seen the window, which therefore cannot pass to a document of another origin.
  void mark_window_seen() { is_window_seen_ = true; }

  // Observers hear of a new frame's first realm only when it is wanted: most are replaced unused.
  void announce_initial_realm();

  // `kind` is "reload" or "reloadBypassingCache". A client's reload has no source.
  void reload_as(std::string_view kind, web::Document* source);
  void navigate_and_tell(web::Document* source, web::NavigationRequest request, NavigationEnded on_end);
  void restore(const HistoryItem& item);

  // Fires beforeunload here and below. False if a page objected and the user chose to stay.
  bool may_unload();
  // For a top-level frame whose tab has closed.
  void shut_down();

  // For Navigation. A commit follows the old document's end; false if an unload handler removed the frame.
  bool vacate();
  web::Document& commit(const Commit& commit);
  // Takes on a navigation that another process began.
  void resume(Navigation& navigation);
  void navigation_ended_without_document();

  const std::vector<std::string_view>& milestones() const { return milestones_; }
  bool has_reached(std::string_view milestone) const { return std::ranges::contains(milestones_, milestone); }
  // Once for each document; `milestone` is a literal.
  void reach(std::string_view milestone);

  void navigate(web::Document* source, web::NavigationRequest request) override;
  void reload() override;
  void stop_loading() override;
  bool is_navigating() const override;
  void update_history(url::Url url, std::optional<std::string> state, bool replace) override;
  void traverse_history(int delta) override;
  size_t history_length() const override;
  const std::optional<std::string>& history_state() const override { return item_.state; }
  web::Navigable* create_child(web::Element& container) override;
  void destroy() override;
  void load_initial_document() override;
  void will_be_scripted() override;
  const std::shared_ptr<const web::Device>& device() const override;
  void will_open_window(const web::NavigationRequest& request, std::string_view features) override;
  void did_compile(const web::CompiledScript& script) override;
  web::Navigable* open_popup() override;
  void close_window() override;
  std::vector<web::Navigable*> related_windows() const override;
  void did_plan_navigation(const web::NavigationRequest& request) override;
  void did_reopen_document() override;
  void did_load_content() override;
  void did_load() override;
  void did_create_realm(js::Realm& realm) override;
  void did_log(const web::ConsoleMessage& message) override;
  void did_miss_global(std::string_view name) override;
  void did_miss_canvas_context(std::string_view kind) override;
  std::optional<std::string> run_dialog(const web::Dialog& dialog) override;

  void Trace(js::Visitor* visitor) const override;

  void cancel_navigation();

 private:
  // A client's navigation, or a move through history, is under way, and the page's script may not end it.
  bool overrules_page() const;
  void start(Navigation& navigation);
  void run_javascript_url(web::Document* source, const url::Url& url);
  void go_to_fragment(const web::NavigationRequest& request);
  void show_within_document(HistoryItem item, bool fires_events);

  bool subtree_objects_to_unloading();
  void unload_subtree();
  void discard_document();
  void discard_realms();
  void detach();
  void prepare_initial_document();
  void start_loading();
  void stop_loading_if_done();

  Page& page_;
  std::string id_;
  std::string loader_id_;
  std::string unreachable_url_;
  HistoryItem item_;
  js::Member<Navigation> navigation_;
  std::vector<std::string_view> milestones_;
  bool shows_initial_document_ = true;
  bool is_realm_announced_ = true;
  bool is_document_prepared_ = true;
  bool is_window_seen_ = false;
  bool is_loading_ = false;
  bool is_unloading_ = false;
};

}  // namespace skiff::page
