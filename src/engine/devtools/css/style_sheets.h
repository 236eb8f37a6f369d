#pragma once

#include "base/json.h"
#include "engine/web/css/cssom/css_style_sheet.h"

namespace skiff::page {
class Page;
}

namespace skiff::devtools {

// Those of every frame and shadow tree, adopted and imported ones included.
std::vector<web::CSSStyleSheet*> style_sheets_in(const page::Page& page);
// As it was written, or else as its rules serialise.
std::string text_of(web::CSSStyleSheet& sheet);
// A CSS.CSSStyleSheetHeader.
Json describe_sheet(page::Page& page, web::CSSStyleSheet& sheet, std::string_view id);

}  // namespace skiff::devtools
