// A frame's place in the tree, and the coming and going of its documents. frame_navigation.cpp moves it.
#include "engine/page/frame.h"

#include "base/strings.h"
#include "engine/js/script_scope.h"
#include "engine/page/fragment_target.h"
#include "engine/page/navigation.h"
#include "engine/page/page.h"
#include "engine/runtime/event_loop.h"
#include "engine/runtime/host_services.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/touch_handlers.h"
#include "engine/web/html/user_activation.h"
#include "engine/web/html/window.h"

namespace skiff::page {
namespace {

// Chromium's limit on frames; the depth bounds our recursion over them.
constexpr size_t max_frames = 1000;
constexpr int max_frame_depth = 64;

}  // namespace

Frame::Frame(Page& page, Frame* parent, web::Element* container)
    : Navigable(parent, container), page_(page), id_(make_token()), loader_id_(make_token()) {
  item_.id = item_.document_id = page.history.next_id();
}

void Frame::show_initial_document(const web::Document* creator) {
  window_ = web::Window::create(this);
  web::Document& blank = document();
  if (creator) {
    web::Sandbox::of(blank) = web::Sandbox::for_frame(container_, {});
    if (web::Sandbox::of(blank).allows("allow-same-origin")) blank.set_origin(creator->origin());
    blank.set_about_base_url(creator->base_url());
    web::csp::set_policies(*window_, web::csp::policies_of(creator->global_scope()));
  }
  blank.set_allows_declarative_shadow_roots(true);
  window_->show(blank, window_->time_origin());
  const v8::HandleScope handles(js::isolate());
  web::parse_document(blank, "");
  if (!parent_) milestones_ = {"init", "DOMContentLoaded", "load", "networkAlmostIdle", "networkIdle"};
}

std::string Frame::title() const {
  const web::Element* title = web::find_descendant(document(), "title"_atom);
  return title ? strip_and_collapse_whitespace(title->child_text()) : "";
}

web::Navigable* Frame::create_child(web::Element& container) {
  int depth = 0;
  for (const Frame* above = this; above; above = above->parent_frame()) ++depth;
  if (is_unloading_ || depth > max_frame_depth || page_.frames().size() >= max_frames) return nullptr;

  auto* child = js::make<Frame>(page_, this, &container);
  child->name = container.attribute_or_empty("name"_atom);
  child->mark_window_seen();
  child->is_realm_announced_ = child->is_document_prepared_ = false;
  child->show_initial_document(&container.document());
  children_.emplace_back(child);
  page_.history.replace(*child);
  page_.notify(&PageObserver::did_attach, *child);
  child->reach("init");
  return child;
}

void Frame::announce_initial_realm() {
  if (!std::exchange(is_realm_announced_, true)) did_create_realm(window_->main_realm());
}

void Frame::prepare_initial_document() {
  announce_initial_realm();
  if (!std::exchange(is_document_prepared_, true)) page_.notify(&PageObserver::did_prepare_document, *this);
}

void Frame::will_be_scripted() {
  if (js::ScriptScope::is_script_running()) prepare_initial_document();
}

void Frame::load_initial_document() {
  page_.notify(&PageObserver::did_request_navigation, *this,
               web::NavigationRequest{.reason = "initialFrameNavigation"});
  loader_id_ = make_token();
  milestones_.clear();
  reach("init");
  page_.notify(&PageObserver::did_commit, *this);
  start_loading();
  prepare_initial_document();
  if (!window_->navigable()) return;
  did_load_content();
  did_load();
}

void Frame::destroy() {
  page_.notify(&PageObserver::will_detach_subtree, *this);
  detach();
}

void Frame::detach() {
  cancel_navigation();
  discard_document();
  page_.notify(&PageObserver::will_detach, *this);
  discard_realms();
  window_->discard();
  if (std::exchange(is_loading_, false)) web::DocumentLoad::of(parent_->document()).release_load_event();
  page_.history.forget(*this);
  std::erase(parent_frame()->children_, this);
}

web::Navigable* Frame::open_popup() {
  Page* popup = is_unloading_ ? nullptr : Page::open_popup(document());
  if (!popup) return nullptr;
  Frame& frame = popup->main_frame();
  frame.mark_window_seen();
  frame.session_name = frame.id();
  return &frame;
}

void Frame::close_window() {
  is_closing = !session_name.empty();
  // In a task, so that what the script does next, such as posting a message, still happens.
  runtime::EventLoop::current().post(
      [id = id_] { runtime::notify_host("window.close", {{"targetId", id}}); });
}

std::vector<web::Navigable*> Frame::related_windows() const {
  std::vector<web::Navigable*> windows;
  for (const Page* page : Page::open_pages()) windows.push_back(&page->main_frame());
  return windows;
}

void Frame::shut_down() {
  is_closing = true;
  cancel_navigation();
  unload_subtree();
  discard_document();
  discard_realms();
  window_->discard();
}

bool Frame::subtree_objects_to_unloading() {
  if (!window_->navigable() || std::exchange(is_unloading_, true)) return false;
  bool objects = web::DocumentLoad::of(document()).objects_to_unloading();
  for (web::Navigable* child : js::RootedVector<web::Navigable>(children_))
    objects |= static_cast<Frame*>(child)->subtree_objects_to_unloading();
  is_unloading_ = false;
  return objects;
}

// https://html.spec.whatwg.org/#checking-if-unloading-is-canceled
bool Frame::may_unload() {
  const bool asks = subtree_objects_to_unloading() && web::UserActivation::has_been_active();
  return window_->navigable() && (!asks || page_.run_dialog(*this, {"beforeunload"}));
}

void Frame::unload_subtree() {
  if (std::exchange(is_unloading_, true)) return;
  web::DocumentLoad::of(document()).unload();
  for (web::Navigable* child : js::RootedVector<web::Navigable>(children_))
    static_cast<Frame*>(child)->unload_subtree();
}

// No script runs here.
void Frame::discard_document() {
  while (!children_.empty()) static_cast<Frame&>(*children_.front()).detach();
  if (web::HtmlParser* parser = web::HtmlParser::of(document())) parser->abort();
}

void Frame::discard_realms() {
  is_document_prepared_ = true;
  if (!std::exchange(is_realm_announced_, true)) return;
  for (const auto& [world, realm] : window_->realms()) {
    page_.notify(&PageObserver::will_discard_realm, *this, *realm);
    page_.notify(&PageObserver::did_discard_realm, *this, *realm);
  }
}

bool Frame::vacate() {
  unload_subtree();
  is_unloading_ = false;
  if (!window_->navigable()) return false;
  page_.notify(&PageObserver::will_commit, *this);
  discard_document();
  discard_realms();
  return true;
}

web::Document& Frame::commit(const Commit& commit) {
  const web::Sandbox sandbox = web::Sandbox::for_frame(container_, commit.policies);
  // A context costs a millisecond. HTML hands the first one on within an origin, and nobody can tell when we
  // hand on one that is unseen.
  const url::Origin origin = sandbox.allows("allow-same-origin") ? commit.origin : url::Origin();
  if (!std::exchange(shows_initial_document_, false) ||
      (is_window_seen_ && !origin.is_same_origin(window_->origin()))) {
    window_->discard();
    for (const auto& [world, realm] : window_->realms()) realm->detach();
    window_ = web::Window::create(this, window_);
  }
  web::Document* fresh = commit.is_xml ? js::make<web::XMLDocument>(*window_)
                                       : js::make<web::Document>(*window_, web::Document::Kind::Html);
  fresh->set_url(commit.url);
  fresh->set_origin(origin);
  fresh->set_about_base_url(commit.about_base_url);
  fresh->set_content_type(commit.content_type);
  fresh->set_allows_declarative_shadow_roots(true);
  window_->show(*fresh, commit.started_ms);
  web::Sandbox::of(*fresh) = sandbox;
  web::csp::set_policies(*window_, commit.policies);
  web::DocumentLoad::of(*fresh).begin();

  loader_id_ = commit.loader_id;
  unreachable_url_ = commit.is_error_page ? commit.item.request.url.href() : "";
  item_ = commit.item;
  commit.adds_step ? page_.history.push(*this) : page_.history.replace(*this);
  milestones_.clear();
  reach("init");
  page_.notify(&PageObserver::did_commit, *this);
  for (const auto& [world, realm] : window_->realms()) did_create_realm(*realm);
  return *fresh;
}

void Frame::reach(std::string_view milestone) {
  if (has_reached(milestone)) return;
  milestones_.push_back(milestone);
  page_.notify(&PageObserver::did_reach, *this, milestone);
}

void Frame::start_loading() {
  if (std::exchange(is_loading_, true)) return;
  if (parent_) web::DocumentLoad::of(parent_->document()).delay_load_event();
  page_.notify(&PageObserver::did_start_loading, *this);
}

void Frame::stop_loading_if_done() {
  if (!is_loading_ || is_navigating() || !web::DocumentLoad::of(document()).is_completely_loaded()) return;
  is_loading_ = false;
  if (parent_) web::DocumentLoad::of(parent_->document()).release_load_event();
  page_.notify(&PageObserver::did_stop_loading, *this);
}

void Frame::did_reopen_document() {
  cancel_navigation();
  shows_initial_document_ = false;
  start_loading();
  page_.notify(&PageObserver::did_reopen_document, *this);
  milestones_.clear();
  reach("init");
}

void Frame::did_load_content() {
  show_fragment_target(document());
  reach("DOMContentLoaded");
  page_.network.restart_idle_timers();
}

void Frame::did_load() {
  reach("load");
  if (container_) web::fire_event(*container_, "load"_atom);
  stop_loading_if_done();
}

const web::DevicePtr& Frame::device() const { return page_.emulation.device(); }

void Frame::will_open_window(const web::NavigationRequest& request, std::string_view features) {
  page_.notify(&PageObserver::will_open_window, request, features);
}

void Frame::did_compile(const web::CompiledScript& script) {
  page_.notify(&PageObserver::did_compile, *this, script);
}

void Frame::did_create_realm(js::Realm& realm) {
  announce_initial_realm();
  if (device() && device()->touch_points > 0) web::add_touch_handlers(realm);
  page_.notify(&PageObserver::did_create_realm, *this, realm);
}

void Frame::did_log(const web::ConsoleMessage& message) {
  if (message.source == web::ConsoleMessage::Source::Engine)
    return page_.problems.add_message(*this, message.text);
  if (message.source == web::ConsoleMessage::Source::Exception)
    page_.status.note_script_error(
        message.url.empty() ? message.text : concat(message.text, " (", message.url, ':', message.line, ')'));
  page_.notify(&PageObserver::did_log, *this, message);
}

void Frame::did_miss_global(std::string_view name) { page_.status.missing_globals.emplace(name); }

void Frame::did_miss_canvas_context(std::string_view kind) {
  if (kind == "2d") ++page_.status.unsupported["canvas2d"];
  if (is_one_of(kind, {"webgl", "webgl2", "experimental-webgl"})) ++page_.status.unsupported["webgl"];
}

std::optional<std::string> Frame::run_dialog(const web::Dialog& dialog) {
  return is_unloading_ ? std::nullopt : page_.run_dialog(*this, dialog);
}

void Frame::Trace(js::Visitor* visitor) const {
  js::trace(visitor, navigation_);
  Navigable::Trace(visitor);
}

}  // namespace skiff::page
