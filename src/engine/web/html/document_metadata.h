#pragma once

#include <string>

#include "base/result.h"

// What a document says of where it came from. https://html.spec.whatwg.org/#resource-metadata-management
namespace skiff::web {

class Document;
class Location;
class Window;

Location* location(Document& document);
Window* default_view(Document& document);
std::string_view ready_state(Document& document);
const std::string& referrer(Document& document);
std::string domain(Document& document);
Result<void> set_domain(Document& document, std::string_view value);
std::string last_modified(Document& document);
Result<std::string> cookie(Document& document);
Result<void> set_cookie(Document& document, std::string value);
bool hidden(Document& document);
std::string_view visibility_state(Document& document);

}  // namespace skiff::web
