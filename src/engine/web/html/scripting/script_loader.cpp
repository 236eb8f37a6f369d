#include "engine/web/html/scripting/script_loader.h"

#include "base/strings.h"
#include "engine/js/script_scope.h"
#include "engine/web/csp/enforcement.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/elements/html_element_api.h"
#include "engine/web/html/elements/keyword_attributes.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/parser/document_writing.h"
#include "engine/web/html/render_blocking.h"
#include "engine/web/html/sandbox.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/scripting/module_map.h"
#include "engine/web/html/scripting/script_runner.h"

namespace skiff::web {

void ScriptLoader::note_creator(CreatedBy creator) {
  is_parser_inserted_ = creator == CreatedBy::DocumentParser || creator == CreatedBy::FragmentParser;
  forces_async_ = !is_parser_inserted_;
  has_started_ = creator == CreatedBy::FragmentParser;
}

void ScriptLoader::did_change() {
  if (!is_parser_inserted_ && element_->is_connected()) prepare();
}

const std::string* ScriptLoader::address() const {
  if (element_->is_html_element()) return attribute("src"_atom);
  const std::string* href = attribute("href"_atom);
  return href ? href : element_->attribute_ns(ns::xlink(), "href"_atom);
}

std::optional<ScriptLoader::Type> ScriptLoader::read_type() const {
  const std::string* type = attribute("type"_atom);
  const std::string_view language = element_->attribute_or_empty("language"_atom);
  if (type ? type->empty() : language.empty()) return Type::Classic;
  const std::string name = type ? std::string(trim(*type)) : concat("text/", language);
  if (url::is_javascript_essence(name)) return Type::Classic;
  if (equals_ignoring_case(name, "module")) return Type::Module;
  if (equals_ignoring_case(name, "importmap")) return Type::ImportMap;
  return std::nullopt;
}

// An old way to write a handler: <script for=window event=onload> runs, and any other pair does not.
bool ScriptLoader::is_for_window_load() const {
  const std::string* target = attribute("for"_atom);
  const std::string* event = attribute("event"_atom);
  return !target || !event ||
         (equals_ignoring_case(trim(*target), "window") &&
          is_one_of(to_ascii_lower(trim(*event)), {"onload", "onload()"}));
}

void ScriptLoader::prepare() {
  if (has_started_) return;
  // A script that does not start now is as good as one that script made.
  const bool was_parser_inserted = std::exchange(is_parser_inserted_, false);
  if (was_parser_inserted && !element_->has_attribute("async"_atom)) forces_async_ = true;

  std::string source = element_->child_text();
  const std::string* src = address();
  const std::optional<Type> type = read_type();
  if ((!src && source.empty()) || !element_->is_connected() || !type) return;
  if (was_parser_inserted) forces_async_ = false;
  has_started_ = true;
  type_ = *type;
  prepared_in_ = &document();
  if (!is_scripting_enabled(document())) return;
  if (type_ == Type::Classic && (element_->has_attribute("nomodule"_atom) || !is_for_window_load())) return;
  if (!src && !csp::allows_inline(*element_, "script-src-elem", source)) return;

  if (const HtmlParser* parser = HtmlParser::of(document()); parser && was_parser_inserted && !src) {
    line_offset_ = std::max(0, parser->lines_read() - static_cast<int>(std::ranges::count(source, '\n')));
    column_offset_ = parser->script_column();
  }

  GlobalScope& global = document().global_scope();
  if (src) {
    if (!start_fetching(*src, was_parser_inserted))
      return global.queue_task(
          [self = js::Persistent<Element>(element_)] { fire_event(*self, "error"_atom); });
  } else if (type_ == Type::Module) {
    ModuleMap::of(global).fetch_imports(
        *ModuleScript::compile(global, source, document().base_url(), "",
                               ScriptFetchOptions::of(make_request({})), line_offset_),
        [self = js::Persistent<ScriptLoader>(this)](ModuleScript* module) { self->take_module(module); });
  } else {
    source_ = std::move(source);
    is_ready_ = true;
  }
  block_rendering_if_asked(*element_);
  schedule(was_parser_inserted);
}

FetchRequest ScriptLoader::make_request(url::Url url) const {
  const std::string* crossorigin = attribute("crossorigin"_atom);
  FetchRequest request = type_ == Type::Module
                             ? FetchRequest::for_module(std::move(url), crossorigin)
                             : FetchRequest::for_element(std::move(url), "script", crossorigin);
  request.integrity = element_->attribute_or_empty("integrity"_atom);
  request.nonce = nonce(*element_);
  request.referrer_policy = referrer_policy(*element_);
  return request;
}

bool ScriptLoader::start_fetching(std::string_view src, bool is_parser_inserted) {
  std::optional<url::Url> url = document().parse_url(src);
  if (type_ == Type::ImportMap || src.empty() || !url) return false;
  is_external_ = true;
  GlobalScope& global = document().global_scope();
  const js::Persistent<ScriptLoader> self(this);
  FetchRequest request = make_request(std::move(*url));
  request.is_parser_inserted = is_parser_inserted;
  if (type_ == Type::Module) {
    ModuleMap::of(global).fetch_graph(std::move(request), "",
                                      [self](ModuleScript* module) { self->take_module(module); });
    return true;
  }
  fetch_whole(&global, std::move(request), [self](const Result<WholeResponse>& response) {
    if (response && response->head.is_ok()) self->take_classic_response(*response);
    self->mark_ready();
  });
  return true;
}

void ScriptLoader::take_classic_response(const WholeResponse& response) {
  const std::optional<url::MimeType> mime = response.head.headers.mime_type();
  std::optional<url::Encoding> encoding = mime ? mime->encoding() : std::nullopt;
  if (!encoding) encoding = url::Encoding::for_label(element_->attribute_or_empty("charset"_atom));
  if (!encoding) encoding = url::Encoding::for_label(prepared_in_->encoding());
  source_ = url::decode(response.body, encoding.value_or(url::Encoding::utf8()));
  source_url_ = response.head.url;
  has_muted_errors_ = !response.head.is_cors_same_origin();
}

void ScriptLoader::take_module(ModuleScript* module) {
  module_ = module;
  mark_ready();
}

void ScriptLoader::mark_ready() {
  is_ready_ = true;
  ScriptRunner::of(*prepared_in_).script_became_ready(*this);
}

void ScriptLoader::schedule(bool is_parser_inserted) {
  using enum ScriptRunner::Timing;
  ScriptRunner& runner = ScriptRunner::of(document());
  if (is_ready_)
    is_parser_inserted&& runner.must_wait_for_styles() ? runner.add(*this, BlockingParser) : execute();
  else if (is_async())
    runner.add(*this, WhenReady);
  else if (!is_parser_inserted)
    runner.add(*this, InOrder);
  else
    runner.add(*this, element_->has_attribute("defer"_atom) || type_ == Type::Module ? AfterParsing
                                                                                     : BlockingParser);
}

void ScriptLoader::execute() {
  unblock_rendering(*element_);
  if (prepared_in_ != &document() || !document().window()) return;
  if (!source_ && !module_) return void(fire_event(*element_, "error"_atom));
  Document& owner = document();
  std::optional<IgnoreDestructiveWrites> ignoring;
  if (is_external_ || type_ == Type::Module) ignoring.emplace(owner);

  js::Member<Element>& current = ScriptRunner::of(owner).current_script;
  Element* outer = current;
  current = type_ == Type::Classic && !element_->is_in_shadow_tree() ? element_.Get() : nullptr;
  run();
  current = outer;
  ignoring.reset();
  if (is_external_) fire_event(*element_, "load"_atom);
}

void ScriptLoader::run() {
  GlobalScope& global = document().global_scope();
  if (module_) return module_->run_and_report();
  const std::string source = std::exchange(source_, std::nullopt).value_or("");
  if (type_ == Type::Classic) {
    // A muted script must not learn where a redirect took it, through import().
    return run_classic_script(global, {.source = source,
                                       .name = source_url_ ? source_url_->href() : std::string_view(),
                                       .base_url = has_muted_errors_ ? url::Url() : source_url_,
                                       .has_muted_errors = has_muted_errors_,
                                       .line_offset = line_offset_,
                                       .column_offset = column_offset_,
                                       .fetch_options = ScriptFetchOptions::of(make_request({}))});
  }
  const js::RealmScope realm(global.main_realm());
  if (const Result<void> merged = ModuleMap::of(global).import_map.merge(source, document().base_url());
      !merged)
    js::report_exception(js::to_exception(merged.error()));
}

void ScriptLoader::Trace(js::Visitor* visitor) const { js::trace(visitor, element_, prepared_in_, module_); }

}  // namespace skiff::web
