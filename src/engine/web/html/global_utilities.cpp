#include "engine/web/html/global_utilities.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "engine/js/script_scope.h"
#include "engine/web/dom/document.h"
#include "engine/web/dom/event.h"
#include "engine/web/html/navigable.h"
#include "engine/web/html/window.h"

namespace skiff::web {

std::string origin(GlobalScope& global) { return global.origin().serialize(); }

bool is_secure_context(GlobalScope& global) {
  const Document* document = global.associated_document();
  for (const Navigable* frame = document ? navigable_of(*document) : nullptr; frame; frame = frame->parent())
    if (frame->document().url().is_http() && !frame->document().origin().is_potentially_trustworthy())
      return false;
  return global.origin().is_potentially_trustworthy() || global.url().scheme() == "file";
}

void report_error(GlobalScope&, js::Local error) { js::report_exception(error); }

Result<std::string> btoa(GlobalScope&, std::string_view text) {
  // U+0100 is the first code point whose encoding starts above 0xC3.
  if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 0xC3; }))
    return fail(DomError::InvalidCharacter, "The string contains characters outside of the Latin1 range.");
  return base64_encode(to_latin1(text));
}

Result<std::string> atob(GlobalScope&, std::string_view text) {
  const std::optional<std::string> bytes = base64_decode(text);
  if (!bytes) return fail(DomError::InvalidCharacter, "The string to be decoded is not correctly encoded.");
  return from_latin1(*bytes);
}

js::Local event(Window& window) {
  Event* current = current_event(window);
  return current ? current->wrapper() : js::Local();
}

}  // namespace skiff::web
