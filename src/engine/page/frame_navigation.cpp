// How a frame moves: to another document, within one, or through history.
#include "base/unicode.h"
#include "engine/js/from_js.h"
#include "engine/js/script_scope.h"
#include "engine/page/fragment_target.h"
#include "engine/page/navigation.h"
#include "engine/page/page.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/history.h"
#include "engine/web/html/history_events.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/settings.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/html/window.h"
#include "url/percent_encoding.h"

namespace skiff::page {
namespace {

// A sandboxed document moves its own frame, those below it and its popups, and the top only by leave.
// https://html.spec.whatwg.org/#allowed-to-navigate
bool may_navigate(const web::Document& source, const web::Navigable& target) {
  for (const web::Navigable* frame = &target; frame; frame = frame->parent())
    if (frame == web::navigable_of(source)) return true;
  if (target.opener && target.opener == web::navigable_of(source)) return true;
  const web::Sandbox& sandbox = web::Sandbox::of(source);
  if (target.parent()) return !sandbox.is_active();
  return (web::has_user_activation() && sandbox.allows("allow-top-navigation-by-user-activation")) ||
         web::sandbox_permits(source, "allow-top-navigation");
}

}  // namespace

void Frame::navigate(web::Document* source, web::NavigationRequest request) {
  navigate_and_tell(source, std::move(request), {});
}

void Frame::navigate_and_tell(web::Document* source, web::NavigationRequest request, NavigationEnded on_end) {
  const bool is_skipped = parent_ && !web::settings.loads_frames && !request.url.is_local();
  if (is_skipped) ++page_.status.skipped["iframe"];
  if (is_skipped || is_unloading_ || !window_->navigable() || (source && !may_navigate(*source, *this))) {
    if (on_end) on_end({}, fail(FetchError::Aborted, "this frame cannot navigate now"));
    return;
  }

  const bool is_script = request.url.scheme() == "javascript";
  if (is_script ||
      (request.url.fragment() && !request.body && request.url.equals_ignoring_fragment(document().url()))) {
    if (!is_script && !source)
      page_.notify(&PageObserver::did_start_navigating, *this, request.url, make_token(), "sameDocument");
    if (on_end) on_end({}, {});
    return is_script ? run_javascript_url(source, request.url) : go_to_fragment(request);
  }
  if (source && !request.reason.starts_with("formSubmission"))
    page_.notify(&PageObserver::did_request_navigation, *this, request);
  const bool replaces = request.replace || (parent_ && shows_initial_document_) ||
                        (request.url == document().url() && !request.body);
  const uint64_t id = page_.history.next_id();
  start(*js::make<Navigation>(*this, source, HistoryItem{id, id, request, {}, request.url.href()}, !replaces,
                              std::move(on_end)));
}

void Frame::did_plan_navigation(const web::NavigationRequest& request) {
  web::Navigable* target = find_target(request.target);
  page_.notify(&PageObserver::did_request_navigation, static_cast<Frame&>(target ? *target : top()), request);
}

// As in Chromium, or a page that keeps reloading could never be left.
bool Frame::overrules_page() const { return !parent_ && is_navigating() && !navigation_->has_source(); }

void Frame::start(Navigation& navigation) {
  if (navigation.has_source() && overrules_page() && !web::has_user_activation()) return navigation.refuse();
  const auto announce = [&] {
    page_.notify(&PageObserver::did_start_navigating, *this, navigation.url(), navigation.loader_id(),
                 navigation.kind);
    start_loading();
  };
  // A page is asked before its own navigations begin, and a client's after.
  if (!navigation.has_source()) announce();
  if (!may_unload()) {
    navigation.refuse();
    return stop_loading_if_done();
  }
  cancel_navigation();
  navigation_ = &navigation;
  navigation.has_source() ? announce() : start_loading();
  navigation.start();
}

void Frame::resume(Navigation& navigation) {
  navigation_ = &navigation;
  start_loading();
}

void Frame::cancel_navigation() {
  if (is_navigating()) navigation_.Release()->cancel();
}

bool Frame::is_navigating() const { return navigation_ && !navigation_->has_ended(); }

void Frame::navigation_ended_without_document() { stop_loading_if_done(); }

void Frame::reload() {
  if (is_unloading_) return;
  page_.notify(&PageObserver::did_request_navigation, *this,
               web::NavigationRequest{.url = document().url(), .reason = "reload"});
  reload_as("reload", &document());
}

void Frame::reload_as(std::string_view kind, web::Document* source) {
  if (is_unloading_) return;
  HistoryItem item = item_;
  item.request.transition = "reload";
  auto* navigation = js::make<Navigation>(*this, source, item, /*adds_step=*/false, NavigationEnded());
  navigation->kind = kind;
  start(*navigation);
}

void Frame::stop_loading() {
  if (!overrules_page()) cancel_navigation();
  for (web::Navigable* child : js::RootedVector<web::Navigable>(children_)) child->stop_loading();
  web::DocumentLoad::of(document()).abort();
  stop_loading_if_done();
}

// https://html.spec.whatwg.org/#navigate-to-a-javascript:-url
void Frame::run_javascript_url(web::Document* source, const url::Url& url) {
  if (source && !source->origin().is_same_origin(window_->origin())) return;
  if (!web::is_scripting_enabled(document()) || (source && !web::csp::allows_javascript_url(*window_, url)))
    return;
  mark_window_seen();
  std::string code =
      decode_utf8(url::percent_decode(std::string_view(url.href()).substr(url.protocol().size())));
  window_->queue_task([this, code = std::move(code)] {
    const js::ScriptScope running;
    const v8::TryCatch caught(js::isolate());
    const Result<js::Local> result = web::evaluate_classic_script(*window_, {.source = code});
    if (!result) return js::report_exception(caught);
    if (!(*result)->IsString() || !window_->navigable()) return;
    HistoryItem item = item_;
    item.request.srcdoc = js::to_text(result->As<v8::String>());
    start(*js::make<Navigation>(*this, &document(), std::move(item), /*adds_step=*/false, NavigationEnded()));
  });
}

void Frame::go_to_fragment(const web::NavigationRequest& request) {
  const bool replaces = request.replace || request.url == document().url();
  HistoryItem item{page_.history.next_id(), item_.document_id, item_.request};
  item.typed_url = item_.typed_url;
  item.request.url = request.url;
  item.request.transition = request.transition;
  // History first: the events below may move on again.
  page_.history.note_title();
  item_ = item;
  replaces ? page_.history.replace(*this) : page_.history.push(*this);
  show_within_document(std::move(item), /*fires_events=*/true);
}

void Frame::update_history(url::Url url, std::optional<std::string> state, bool replace) {
  page_.history.note_title();
  item_.id = page_.history.next_id();
  item_.request.url = std::move(url);
  item_.request.body.reset();
  item_.request.transition.clear();
  item_.state = std::move(state);
  replace || shows_initial_document_ ? page_.history.replace(*this) : page_.history.push(*this);
  show_within_document(item_, /*fires_events=*/false);
}

// https://html.spec.whatwg.org/#update-document-for-history-step-application
void Frame::show_within_document(HistoryItem item, bool fires_events) {
  web::Window& window = *window_;
  const url::Url old_url = document().url();
  const url::Url new_url = item.request.url;
  item_ = std::move(item);
  document().set_url(new_url);
  window.history().forget_state();
  if (!is_loading_) page_.notify(&PageObserver::did_start_loading, *this);
  page_.notify(&PageObserver::did_navigate_within_document, *this, /*by_history_api=*/!fires_events);
  if (!is_loading_) page_.notify(&PageObserver::did_stop_loading, *this);
  if (!fires_events) return;

  const js::RealmScope realm(window.main_realm());
  show_fragment_target(document());
  web::PopStateEventInit popped;
  popped.state = window.history().state().value_or(js::to_js(nullptr));
  web::fire_event(window, *web::PopStateEvent::create("popstate", popped));
  if (old_url.fragment() == new_url.fragment() || !old_url.equals_ignoring_fragment(new_url)) return;
  window.queue_task([&window, old_url, new_url] {
    web::HashChangeEventInit change;
    change.old_url = old_url.href();
    change.new_url = new_url.href();
    web::fire_event(window, *web::HashChangeEvent::create("hashchange", change));
  });
}

void Frame::restore(const HistoryItem& item) {
  if (item.document_id != item_.document_id) {
    auto* navigation = js::make<Navigation>(*this, nullptr, item, /*adds_step=*/false, NavigationEnded());
    navigation->kind = "historyDifferentDocument";
    return start(*navigation);
  }
  page_.notify(&PageObserver::did_start_navigating, *this, item.request.url, make_token(),
               "historySameDocument");
  cancel_navigation();
  show_within_document(item, /*fires_events=*/true);
  stop_loading_if_done();
}

void Frame::traverse_history(int delta) {
  window_->queue_task([&page = page_, delta] {
    const Frame& top = page.main_frame();
    if (top.overrules_page() && top.navigation_->kind != "historyDifferentDocument") return;
    page.history.go_to(static_cast<int64_t>(page.history.index()) + delta);
  });
}

size_t Frame::history_length() const { return page_.history.length(); }

}  // namespace skiff::page
