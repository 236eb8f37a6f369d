#pragma once

#include "engine/web/dom/element.h"

namespace skiff::web::css {

// https://drafts.csswg.org/selectors/#the-lang-pseudo
bool has_language(const Element& element, std::string_view range);
// https://html.spec.whatwg.org/#the-directionality
bool is_right_to_left(const Element& element);

}  // namespace skiff::web::css
