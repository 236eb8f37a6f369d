#pragma once

#include <string_view>

#include "base/result.h"
#include "url/encoding.h"

// No external entity is loaded. https://html.spec.whatwg.org/#parsing-xhtml-documents
namespace skiff::web {

class Document;
class DocumentFragment;
class Element;
class HtmlParser;
class ParserClient;

// For a frame's document, whose scripts run. `encoding` is the one that Content-Type names.
HtmlParser* create_xml_parser(Document& document, ParserClient& client,
                              std::optional<url::Encoding> encoding);

// No script runs in these two.
// Fills an empty document from decoded text. On failure it holds what came before the error.
Result<void> parse_xml_document(Document& document, std::string_view text);
Result<DocumentFragment*> parse_xml_fragment(Element& context, std::string_view text);

// Adds the <parsererror> element that pages look for, where Chromium puts it.
void insert_parser_error(Document& document, const Error& error);

}  // namespace skiff::web
