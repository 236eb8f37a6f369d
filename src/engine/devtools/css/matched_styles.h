#pragma once

#include <functional>

#include "base/json.h"
#include "engine/web/css/cssom/css_style_sheet.h"
#include "engine/web/dom/element.h"

namespace skiff::devtools {

using SheetNamer = std::function<std::string(web::CSSStyleSheet& sheet)>;

// The reply to CSS.getMatchedStylesForNode, for a connected element.
Json matched_styles_of(web::Element& element, const SheetNamer& id_of);

}  // namespace skiff::devtools
