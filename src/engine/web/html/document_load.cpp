#include "engine/web/html/document_load.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/before_unload_event.h"
#include "engine/web/html/history_events.h"
#include "engine/web/html/loading_task.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/parser/document_writing.h"
#include "engine/web/html/parser/html_parser.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/scripting/script_runner.h"
#include "engine/web/html/window.h"
#include "engine/web/performance/timeline.h"

namespace skiff::web {
namespace {

// These go to the window, yet name the document as their target.
void fire_at_window(Document& document, Event& event) {
  event.set_target_override(&document);
  if (document.window()) fire_event(*document.window(), event);
}

void fire_page_transition(Document& document, std::string_view type) {
  PageTransitionEventInit init;
  init.bubbles = init.cancelable = true;
  fire_at_window(document, *PageTransitionEvent::create(type, init));
}

}  // namespace

DocumentLoad::DocumentLoad(Document& document) : document_(&document) {}

DocumentLoad& DocumentLoad::of(Document& document) { return document.supplement<DocumentLoad>(); }

std::string_view DocumentLoad::ready_state() const {
  if (stage_ == Stage::Parsing) return "loading";
  return stage_ < Stage::FiringLoad ? "interactive" : "complete";
}

void DocumentLoad::advance(Stage stage) {
  const std::string_view before = ready_state();
  stage_ = stage;
  if (ready_state() != before) fire_event(*document_, "readystatechange"_atom);
}

void DocumentLoad::queue(void (DocumentLoad::*step)()) {
  queue_loading_task(document_->global_scope(),
                     [self = js::Persistent<DocumentLoad>(this), step, attempt = attempt_] {
                       if (attempt == self->attempt_) (self.Get()->*step)();
                     });
}

void DocumentLoad::begin() {
  ++attempt_;
  stage_ = Stage::Parsing;
}

void DocumentLoad::parsing_ended() {
  timing.dom_interactive = document_->global_scope().now();
  advance(Stage::Parsed);
}

void DocumentLoad::deferred_scripts_ran() { queue(&DocumentLoad::fire_content_loaded); }

void DocumentLoad::fire_content_loaded() {
  const int attempt = attempt_;
  timing.content_loaded_start = document_->global_scope().now();
  fire_event(*document_, "DOMContentLoaded"_atom, EventFlags::Bubbles);
  timing.content_loaded_end = document_->global_scope().now();
  if (attempt != attempt_) return;
  stage_ = Stage::ContentLoaded;
  if (Navigable* frame = navigable_of(*document_)) frame->did_load_content();
  queue(&DocumentLoad::fire_load);
}

void DocumentLoad::release_load_event() {
  if (--load_delays_ == 0 && stage_ == Stage::ContentLoaded) queue(&DocumentLoad::fire_load);
}

void DocumentLoad::fire_load() {
  if (stage_ != Stage::ContentLoaded || load_delays_ > 0) return;
  const int attempt = attempt_;
  advance(Stage::FiringLoad);
  timing.load_start = document_->global_scope().now();
  fire_at_window(*document_, *js::make<Event>("load"_atom));
  timing.load_end = document_->global_scope().now();
  Timeline::of(document_->global_scope()).did_load();
  if (!std::exchange(is_showing_, true)) fire_page_transition(*document_, "pageshow");
  if (attempt != attempt_) return;
  stage_ = Stage::Loaded;
  start_refresh();
  if (Navigable* frame = navigable_of(*document_)) frame->did_load();
}

void DocumentLoad::abort() {
  if (HtmlParser* parser = HtmlParser::of(*document_)) parser->abort();
  ScriptRunner::of(*document_).drop_parser_scripts();
  if (stage_ >= Stage::FiringLoad) return;
  ++attempt_;
  advance(Stage::Loaded);
}

bool DocumentLoad::objects_to_unloading() {
  if (!document_->window() || !document_->window()->has_listeners("beforeunload"_atom)) return false;
  const IgnoreDestructiveWrites ignoring(*document_);
  const js::RealmScope realm(document_->global_scope().main_realm());
  auto* event = js::make<BeforeUnloadEvent>("beforeunload"_atom, EventFlags::Cancelable);
  fire_at_window(*document_, *event);
  return (event->default_prevented() || !event->message().empty()) &&
         Sandbox::of(*document_).allows("allow-modals");
}

void DocumentLoad::unload() {
  const IgnoreDestructiveWrites ignoring(*document_);
  if (!std::exchange(is_showing_, false)) return;
  is_unloading_ = true;
  fire_page_transition(*document_, "pagehide");
  fire_at_window(*document_, *js::make<Event>("unload"_atom));
  is_unloading_ = false;
}

void DocumentLoad::refresh_after_load(double delay_ms, NavigationRequest request) {
  if (refresh_) return;
  refresh_.emplace(delay_ms, std::move(request));
  if (is_completely_loaded()) start_refresh();
}

void DocumentLoad::start_refresh() {
  if (!refresh_) return;
  document_->global_scope().queue_task_after(
      refresh_->first, [document = js::Persistent<Document>(document_), request = refresh_->second] {
        navigate(*document, request);
      });
}

void DocumentLoad::Trace(js::Visitor* visitor) const { js::trace(visitor, document_); }

ParserClient* begin_reopened_load(Document& document, const url::Url* new_url) {
  if (new_url) document.set_url(*new_url);
  ScriptRunner& scripts = ScriptRunner::of(document);
  scripts.drop_parser_scripts();
  DocumentLoad::of(document).begin();
  if (Navigable* frame = navigable_of(document)) frame->did_reopen_document();
  return &scripts;
}

}  // namespace skiff::web
