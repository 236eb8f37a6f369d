#pragma once

#include <functional>

#include "engine/web/layout/text/face.h"

namespace skiff::web {
class Document;
}

// The faces of @font-face rules. Each loads when layout first needs it, and a fallback stands in until then.
// A style does not know its document, so a tab's frames share one set of family names.
namespace skiff::web::layout {

// Before each layout, once style is up to date.
void update_web_fonts(Document& document);
// For a change in which faces a style's families mean.
void lay_out_text_again(Document& document);
// Null if no rule names the family, or its face has not arrived.
Face* find_web_face(std::string_view family, FaceStyle style);

// These two lay the document out first, if it has such rules, to find which it needs.
bool is_loading_web_fonts(Document& document);
void when_web_fonts_settle(Document& document, std::function<void()> callback);

}  // namespace skiff::web::layout
