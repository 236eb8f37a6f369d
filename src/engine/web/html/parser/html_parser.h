#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "engine/js/heap.h"
#include "url/encoding.h"

namespace skiff::web {

class Document;
class DocumentFragment;
class Element;
class Node;

// What a parser needs from script loading and the document's load state.
class ParserClient : public js::Cell {
 public:
  // An HTML or SVG script's end tag was read, and microtasks have run: prepare the script. It may run now and
  // write. Return true if it has become the pending parsing-blocking script; the parser then waits for
  // resume().
  virtual bool script_closed(Element& script) = 0;
  // The input has ended and every element is closed. Not called after abort().
  // https://html.spec.whatwg.org/#the-end
  virtual void parsing_ended() = 0;
  // Whether resources of a fetch destination will be loaded, so that they are worth preloading.
  virtual bool will_load(std::string_view destination) const { return destination == "script"; }
};

struct ParserOptions {
  // From Content-Type. Only a byte order mark overrides it.
  std::optional<url::Encoding> transport_encoding;
  // For a document that declares none; a same-origin frame's is its parent's.
  url::Encoding fallback_encoding = url::Encoding::windows_1252();
  // All input becomes the text of a <pre>. https://html.spec.whatwg.org/#read-text
  bool plain_text = false;
  bool scripting = true;
  // Made by document.open(), so that writes always go to the end of its input.
  bool script_created = false;
};

// Parses into one empty document, as far as it can within each call. Call it inside the document's realm. It
// is the document's parser() until it ends or is aborted. https://html.spec.whatwg.org/#parsing
class HtmlParser : public js::Cell {
 public:
  // With no client, no script runs.
  static HtmlParser* create(Document& document, ParserClient* client, const ParserOptions& options = {});
  // The document's active parser, or null.
  static HtmlParser* of(const Document& document);

  virtual void append_bytes(std::string_view bytes) = 0;
  // For input that is text already, such as srcdoc.
  virtual void append_text(std::string_view text) = 0;
  // No more input will come. parsing_ended() follows, at once unless a script blocks the parser.
  virtual void finish() = 0;
  // Drops unread input; later calls do nothing. https://html.spec.whatwg.org/#abort-a-parser
  virtual void abort() = 0;

  // Calls `run_script` with an insertion point, then parses on. Call it from a task, once for each time that
  // script_closed() returned true. Clear the pending script first: `run_script` may write another.
  virtual void resume(const std::function<void()>& run_script) = 0;
  virtual bool is_blocked() const = 0;
  // How many lines of the document's own source have been read.
  virtual int lines_read() const = 0;
  // Where on its line the text of the latest script began.
  virtual int script_column() const { return 0; }

  virtual bool is_script_created() const = 0;
  virtual bool is_running_script() const = 0;
  // While a custom element is being made, writing is refused.
  virtual bool is_constructing_element() const = 0;
  bool has_insertion_point() const { return is_running_script() || is_open_for_writing(); }
  // Inserts at the insertion point, and parses up to it.
  virtual void write(std::string_view text) = 0;

 protected:
  virtual bool is_open_for_writing() const = 0;
};

// The nodes belong to the context's document, or to its template contents owner if the context is a template.
// They take the custom element registry of `target`, by default the context.
// https://html.spec.whatwg.org/#html-fragment-parsing-algorithm
DocumentFragment* parse_fragment(Element& context, std::string_view markup, bool allow_shadow_roots = false,
                                 const Node* target = nullptr);
// Fills an empty document, with scripting off.
void parse_document(Document& document, std::string_view markup);

}  // namespace skiff::web
