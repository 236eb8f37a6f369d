#pragma once

#include <string_view>

#include "base/result.h"

// No script runs, and no external entity is loaded. https://html.spec.whatwg.org/#parsing-xhtml-documents
namespace skiff::web {

class Document;
class DocumentFragment;
class Element;

// Fills an empty document from decoded text. On failure it holds what came before the error.
Result<void> parse_xml_document(Document& document, std::string_view text);
Result<DocumentFragment*> parse_xml_fragment(Element& context, std::string_view text);

// Adds the <parsererror> element that pages look for, where Chromium puts it.
void insert_parser_error(Document& document, const Error& error);

}  // namespace skiff::web
