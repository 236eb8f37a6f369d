#pragma once

#include <string>
#include <vector>

#include "engine/js/to_js.h"
#include "engine/web/dom/document.h"

// https://html.spec.whatwg.org/#dynamic-markup-insertion
namespace skiff::web {

class ParserClient;

// The document's load state defines this. document.open() calls it once the old parser is aborted and the
// tree is empty: stop a navigation under way, take `new_url` if there is one, become "loading", and return
// the client for the new parser. Only for a document with a window.
ParserClient* begin_reopened_load(Document& document, const url::Url* new_url);

// While one lives, document.write() does not replace the document. Hold it around external and
// module scripts, and around unload handlers.
class IgnoreDestructiveWrites {
 public:
  explicit IgnoreDestructiveWrites(Document& document);
  ~IgnoreDestructiveWrites();
  IgnoreDestructiveWrites(const IgnoreDestructiveWrites&) = delete;
  IgnoreDestructiveWrites& operator=(const IgnoreDestructiveWrites&) = delete;

 private:
  Document& document_;
};

Result<Document*> open(Document& document, const std::optional<std::string>& unused = {},
                       const std::optional<std::string>& also_unused = {});
// An old spelling of window.open().
Result<js::Local> open(Document& document, std::string_view url, std::string_view name,
                       std::string_view features);
Result<void> close(Document& document);
Result<void> write(Document& document, const std::vector<std::string>& texts);
Result<void> writeln(Document& document, std::vector<std::string> texts);

}  // namespace skiff::web
