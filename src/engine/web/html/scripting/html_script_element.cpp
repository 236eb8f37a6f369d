#include "engine/web/html/scripting/html_script_element.h"

#include "base/strings.h"
#include "engine/js/script_scope.h"
#include "engine/web/dom/document.h"
#include "engine/web/fetch/fetch.h"
#include "engine/web/html/elements/keyword_attributes.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/parser/document_writing.h"
#include "engine/web/html/scripting/classic_script.h"
#include "engine/web/html/scripting/module_map.h"
#include "engine/web/html/scripting/script_runner.h"

namespace skiff::web {

HTMLScriptElement::HTMLScriptElement(const ElementInit& init)
    : HTMLElement(init),
      is_parser_inserted_(init.created_by == CreatedBy::DocumentParser ||
                          init.created_by == CreatedBy::FragmentParser),
      forces_async_(!is_parser_inserted_),
      has_started_(init.created_by == CreatedBy::FragmentParser) {}

void HTMLScriptElement::set_async(bool value) {
  forces_async_ = false;
  set_boolean_attribute("async"_atom, value);
}

bool HTMLScriptElement::supports(std::string_view type) {
  return is_one_of(type, {"classic", "module", "importmap"});
}

std::optional<HTMLScriptElement::Type> HTMLScriptElement::read_type() const {
  const std::string* type = attribute("type"_atom);
  const std::string_view language = attribute_or_empty("language"_atom);
  if (type ? type->empty() : language.empty()) return Type::Classic;
  const std::string name = type ? std::string(trim(*type)) : concat("text/", language);
  if (url::is_javascript_essence(name)) return Type::Classic;
  if (equals_ignoring_case(name, "module")) return Type::Module;
  if (equals_ignoring_case(name, "importmap")) return Type::ImportMap;
  return std::nullopt;
}

// An old way to write a handler: <script for=window event=onload> runs, and any other pair does not.
bool HTMLScriptElement::is_for_window_load() const {
  const std::string* target = attribute("for"_atom);
  const std::string* event = attribute("event"_atom);
  return !target || !event ||
         (equals_ignoring_case(trim(*target), "window") &&
          is_one_of(to_ascii_lower(trim(*event)), {"onload", "onload()"}));
}

void HTMLScriptElement::prepare() {
  if (has_started_) return;
  // A script that does not start now is as good as one that script made.
  const bool was_parser_inserted = std::exchange(is_parser_inserted_, false);
  if (was_parser_inserted && !has_attribute("async"_atom)) forces_async_ = true;

  std::string source = child_text();
  const std::string* src = attribute("src"_atom);
  const std::optional<Type> type = read_type();
  if ((!src && source.empty()) || !is_connected() || !type) return;
  if (was_parser_inserted) forces_async_ = false;
  has_started_ = true;
  type_ = *type;
  prepared_in_ = &document();
  if (!document().window()) return;
  if (type_ == Type::Classic && (has_attribute("nomodule"_atom) || !is_for_window_load())) return;

  if (const HtmlParser* parser = HtmlParser::of(document()); parser && was_parser_inserted && !src)
    line_offset_ = std::max(0, parser->lines_read() - static_cast<int>(std::ranges::count(source, '\n')));

  GlobalScope& global = document().global_scope();
  if (src) {
    if (!start_fetching(*src))
      return global.queue_task([self = js::Persistent<Element>(this)] { fire_event(*self, "error"_atom); });
  } else if (type_ == Type::Module) {
    ModuleMap::of(global).fetch_imports(
        *ModuleScript::compile(global, source, document().base_url(), "", line_offset_),
        make_request(document().url()),
        [self = js::Persistent<HTMLScriptElement>(this)](ModuleScript* module) {
          self->take_module(module);
        });
  } else {
    source_ = std::move(source);
    is_ready_ = true;
  }
  schedule(was_parser_inserted);
}

FetchRequest HTMLScriptElement::make_request(url::Url url) const {
  const std::string* crossorigin = attribute("crossorigin"_atom);
  FetchRequest request = type_ == Type::Module
                             ? FetchRequest::for_module(std::move(url), crossorigin)
                             : FetchRequest::for_element(std::move(url), "script", crossorigin);
  request.integrity = attribute_or_empty("integrity"_atom);
  request.referrer_policy = referrer_policy(*this);
  return request;
}

bool HTMLScriptElement::start_fetching(std::string_view src) {
  std::optional<url::Url> url = document().parse_url(src);
  if (type_ == Type::ImportMap || src.empty() || !url) return false;
  is_external_ = true;
  GlobalScope& global = document().global_scope();
  const js::Persistent<HTMLScriptElement> self(this);
  if (type_ == Type::Module) {
    ModuleMap::of(global).fetch_graph(make_request(std::move(*url)), "",
                                      [self](ModuleScript* module) { self->take_module(module); });
    return true;
  }
  fetch_whole(&global, make_request(std::move(*url)), [self](const Result<WholeResponse>& response) {
    if (response && response->head.is_ok()) self->take_classic_response(*response);
    self->mark_ready();
  });
  return true;
}

void HTMLScriptElement::take_classic_response(const WholeResponse& response) {
  const std::optional<url::MimeType> mime = response.head.headers.mime_type();
  std::optional<url::Encoding> encoding = mime ? mime->encoding() : std::nullopt;
  if (!encoding) encoding = url::Encoding::for_label(attribute_or_empty("charset"_atom));
  if (!encoding) encoding = url::Encoding::for_label(prepared_in_->encoding());
  source_ = url::decode(response.body, encoding.value_or(url::Encoding::utf8()));
  source_url_ = response.head.url;
  has_muted_errors_ = !response.head.is_cors_same_origin();
}

void HTMLScriptElement::take_module(ModuleScript* module) {
  module_ = module;
  mark_ready();
}

void HTMLScriptElement::mark_ready() {
  is_ready_ = true;
  ScriptRunner::of(*prepared_in_).script_became_ready(*this);
}

void HTMLScriptElement::schedule(bool is_parser_inserted) {
  using enum ScriptRunner::Timing;
  ScriptRunner& runner = ScriptRunner::of(document());
  if (is_ready_)
    is_parser_inserted&& runner.must_wait_for_styles() ? runner.add(*this, BlockingParser) : execute();
  else if (async())
    runner.add(*this, WhenReady);
  else if (!is_parser_inserted)
    runner.add(*this, InOrder);
  else
    runner.add(*this, has_attribute("defer"_atom) || type_ == Type::Module ? AfterParsing : BlockingParser);
}

void HTMLScriptElement::execute() {
  if (prepared_in_ != &document() || !document().window()) return;
  if (!source_ && !module_) return void(fire_event(*this, "error"_atom));
  Document& owner = document();
  std::optional<IgnoreDestructiveWrites> ignoring;
  if (is_external_ || type_ == Type::Module) ignoring.emplace(owner);

  js::Member<HTMLScriptElement>& current = ScriptRunner::of(owner).current_script;
  HTMLScriptElement* outer = current;
  current = type_ == Type::Classic && !is_in_shadow_tree() ? this : nullptr;
  run();
  current = outer;
  ignoring.reset();
  if (is_external_) fire_event(*this, "load"_atom);
}

void HTMLScriptElement::run() {
  GlobalScope& global = document().global_scope();
  if (module_) return module_->run_and_report();
  const std::string source = std::exchange(source_, std::nullopt).value_or("");
  if (type_ == Type::Classic) {
    // A muted script must not learn where a redirect took it, through import().
    return run_classic_script(global, {.source = source,
                                       .name = source_url_ ? source_url_->href() : std::string_view(),
                                       .base_url = has_muted_errors_ ? url::Url() : source_url_,
                                       .has_muted_errors = has_muted_errors_,
                                       .line_offset = line_offset_});
  }
  const js::RealmScope realm(global.main_realm());
  if (const Result<void> merged = ModuleMap::of(global).import_map.merge(source, document().base_url());
      !merged)
    js::report_exception(js::to_exception(merged.error()));
}

void HTMLScriptElement::post_connection() {
  HTMLElement::post_connection();
  if (!is_parser_inserted_) prepare();
}

void HTMLScriptElement::children_changed(const ChildrenChange& change) {
  HTMLElement::children_changed(change);
  if (!is_parser_inserted_ && is_connected() && change.kind != ChildrenChange::Kind::Removed) prepare();
}

void HTMLScriptElement::attribute_changed(Atom name, const std::string* old_value, const std::string* value) {
  HTMLElement::attribute_changed(name, old_value, value);
  if (name == "async"_atom && value) forces_async_ = false;
  if (name == "src"_atom && value && !is_parser_inserted_ && is_connected()) prepare();
}

void HTMLScriptElement::cloned(Node& copy, bool subtree) const {
  HTMLElement::cloned(copy, subtree);
  static_cast<HTMLScriptElement&>(copy).has_started_ = has_started_;
}

void HTMLScriptElement::Trace(js::Visitor* visitor) const {
  js::trace(visitor, prepared_in_, module_);
  HTMLElement::Trace(visitor);
}

}  // namespace skiff::web
