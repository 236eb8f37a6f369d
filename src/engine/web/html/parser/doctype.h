#pragma once

#include "engine/web/html/parser/token.h"

namespace skiff::web {
enum class QuirksMode : uint8_t;
}

namespace skiff::web::parsing {

// `text` lies between "<!DOCTYPE" and ">" or, if not `is_closed`, the end of the input.
// https://html.spec.whatwg.org/#doctype-state
Doctype parse_doctype(std::string_view text, bool is_closed);

// https://html.spec.whatwg.org/#the-initial-insertion-mode
QuirksMode quirks_mode_for(const Doctype& doctype);

}  // namespace skiff::web::parsing
