#include "engine/web/html/parser/document_writing.h"

#include "base/strings.h"
#include "engine/web/dom/event_listeners.h"
#include "engine/web/dom/traversal.h"
#include "engine/web/html/document_load.h"
#include "engine/web/html/global_scope.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/parser/html_parser.h"

namespace skiff::web {
namespace {

// As in Chromium: a script that writes itself for ever stops here.
constexpr int max_write_depth = 21;

struct WritingState final : js::Cell {
  int ignore_destructive_writes = 0;
  int depth = 0;
};

Result<void> ensure_writable(const Document& document) {
  if (!document.is_html()) return fail(DomError::InvalidState, "only an HTML document can be written to");
  const HtmlParser* parser = HtmlParser::of(document);
  if (parser && parser->is_constructing_element())
    return fail(DomError::InvalidState, "a custom element's constructor cannot write to the document");
  return {};
}

void erase_listeners(const EventTarget& target) {
  if (target.listeners()) target.listeners()->clear();
}

void erase_all_listeners(Document& document) {
  for (Node& node : subtree_with_shadows(document)) erase_listeners(node);
  if (document.window()) erase_listeners(document.global_scope());
}

}  // namespace

IgnoreDestructiveWrites::IgnoreDestructiveWrites(Document& document) : document_(document) {
  ++document_.supplement<WritingState>().ignore_destructive_writes;
}

IgnoreDestructiveWrites::~IgnoreDestructiveWrites() {
  --document_.supplement<WritingState>().ignore_destructive_writes;
}

// https://html.spec.whatwg.org/#document-open-steps
Result<Document*> open(Document& document, const std::optional<std::string>& unused,
                       const std::optional<std::string>& also_unused) {
  TRY(ensure_writable(document));
  const v8::Local<v8::Context> entered = js::isolate()->GetEnteredOrMicrotaskContext();
  const js::Realm* entry_realm = entered.IsEmpty() ? nullptr : js::Realm::of(entered);
  const auto& entry = entry_realm ? static_cast<GlobalScope&>(entry_realm->global()) : GlobalScope::current();
  if (document.origin() != entry.origin())
    return fail(DomError::Security, "the document is of another origin");

  HtmlParser* parser = HtmlParser::of(document);
  if ((parser && parser->is_running_script()) || DocumentLoad::of(document).is_unloading()) return &document;
  if (Navigable* frame = navigable_of(document); frame && frame->is_navigating()) frame->stop_loading();
  if (parser) parser->abort();
  erase_all_listeners(document);
  document.replace_all(nullptr);
  document.set_quirks_mode(QuirksMode::NoQuirks);

  ParserClient* client = nullptr;
  if (document.window() && document.global_scope().is_active()) {
    url::Url new_url = entry.url();
    new_url.set_fragment(std::nullopt);
    client = begin_reopened_load(document, entry.associated_document() == &document ? nullptr : &new_url);
  }
  HtmlParser::create(document, client, {.scripting = client != nullptr, .script_created = true});
  return &document;
}

Result<js::Local> open(Document& document, std::string_view url, std::string_view name,
                       std::string_view features) {
  return fail(DomError::NotSupported, "document.open() cannot open a window");
}

Result<void> close(Document& document) {
  TRY(ensure_writable(document));
  HtmlParser* parser = HtmlParser::of(document);
  if (parser && parser->is_script_created()) parser->finish();
  return {};
}

// https://html.spec.whatwg.org/#document-write-steps
Result<void> write(Document& document, const std::vector<std::string>& texts) {
  TRY(ensure_writable(document));
  auto& state = document.supplement<WritingState>();
  if (state.depth >= max_write_depth) return {};
  HtmlParser* parser = HtmlParser::of(document);
  if (!parser || !parser->has_insertion_point()) {
    if (state.ignore_destructive_writes > 0) return {};
    parser = HtmlParser::of(*TRY(open(document)));
  }
  ++state.depth;
  if (parser) parser->write(join(texts, ""));
  --state.depth;
  return {};
}

Result<void> writeln(Document& document, std::vector<std::string> texts) {
  texts.emplace_back("\n");
  return write(document, texts);
}

}  // namespace skiff::web
