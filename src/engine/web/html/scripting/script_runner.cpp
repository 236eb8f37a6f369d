#include "engine/web/html/scripting/script_runner.h"

#include "engine/web/dom/document.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/loading_task.h"
#include "engine/web/html/settings.h"

namespace skiff::web {
namespace {

ScriptLoader& take_first(std::deque<js::Member<ScriptLoader>>& scripts) {
  ScriptLoader& first = *scripts.front();
  scripts.pop_front();
  return first;
}

}  // namespace

ScriptRunner::ScriptRunner(Document& document) : document_(&document) {}

ScriptRunner& ScriptRunner::of(Document& document) { return document.supplement<ScriptRunner>(); }

void ScriptRunner::add(ScriptLoader& script, Timing timing) {
  switch (timing) {
    case Timing::BlockingParser: blocking_parser_ = &script; return;
    case Timing::AfterParsing: after_parsing_.emplace_back(&script); return;
    case Timing::InOrder: in_order_.emplace_back(&script); break;
    case Timing::WhenReady: when_ready_.emplace_back(&script); break;
  }
  DocumentLoad::of(*document_).delay_load_event();
}

void ScriptRunner::run_and_release(ScriptLoader& script) {
  script.execute();
  DocumentLoad::of(*document_).release_load_event();
}

void ScriptRunner::script_became_ready(ScriptLoader& script) {
  if (std::erase(when_ready_, &script) > 0) return run_and_release(script);
  while (!in_order_.empty() && in_order_.front()->is_ready()) run_and_release(take_first(in_order_));
  run_parser_scripts();
}

void ScriptRunner::drop_parser_scripts() {
  blocking_parser_ = nullptr;
  after_parsing_.clear();
  is_running_deferred_ = false;
}

void ScriptRunner::end_blocking_style() {
  if (--blocking_styles_ == 0) continue_later();
}

bool ScriptRunner::must_wait_for_styles() const {
  // What document.write() adds runs at once, since the writer is already running.
  return blocking_styles_ > 0 && !current_script;
}

void ScriptRunner::continue_later() {
  queue_loading_task(document_->global_scope(),
                     [self = js::Persistent<ScriptRunner>(this)] { self->run_parser_scripts(); });
}

void ScriptRunner::run_parser_scripts() {
  if (blocking_styles_ > 0) return;
  HtmlParser* parser = HtmlParser::of(*document_);
  if (parser && blocking_parser_ && blocking_parser_->is_ready()) {
    ScriptLoader* script = blocking_parser_.Release();
    return parser->resume([script] { script->execute(); });
  }
  while (is_running_deferred_ && !after_parsing_.empty() && after_parsing_.front()->is_ready())
    take_first(after_parsing_).execute();
  if (after_parsing_.empty() && std::exchange(is_running_deferred_, false))
    DocumentLoad::of(*document_).deferred_scripts_ran();
}

bool ScriptRunner::script_closed(Element& script) {
  ScriptLoader::of(script).prepare();
  return blocking_parser_;
}

void ScriptRunner::parsing_ended() {
  is_running_deferred_ = true;
  DocumentLoad::of(*document_).parsing_ended();
  continue_later();
}

bool ScriptRunner::will_load(std::string_view destination) const {
  return destination == "script" || (destination == "style" && settings.loads_stylesheets);
}

void ScriptRunner::Trace(js::Visitor* visitor) const {
  js::trace(visitor, current_script, document_, blocking_parser_, after_parsing_, in_order_, when_ready_);
}

Element* current_script(Document& document) { return ScriptRunner::of(document).current_script; }

}  // namespace skiff::web
